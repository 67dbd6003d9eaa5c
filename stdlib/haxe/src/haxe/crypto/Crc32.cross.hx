package haxe.crypto;

import haxe.io.Bytes;
import tenon.natives.Zlib;

class Crc32 {
	/** Lets `byte` do without a call. **/
	static var table:Null<Array<Int>>;

	var sum:Int = 0;

	public function new() {}

	public function byte(b:Int):Void {
		if (table == null)
			table = makeTable();
		sum = table[(sum ^ b) & 0xFF] ^ (sum >>> 8);
	}

	public function update(b:Bytes, pos:Int, len:Int):Void {
		sum = Zlib.crc32(sum, b.getData(), pos, pos + len);
	}

	public function get():Int
		return sum;

	public static function make(data:Bytes):Int
		return Zlib.crc32(0, data.getData(), 0, data.length);

	// What a zero byte makes of each sum below 256.
	static function makeTable():Array<Int> {
		final zero:Bytes = Bytes.alloc(1);
		return [for (sum in 0...256) Zlib.crc32(sum, zero.getData(), 0, 1)];
	}
}
