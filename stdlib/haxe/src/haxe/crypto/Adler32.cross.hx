package haxe.crypto;

import haxe.io.Bytes;
import tenon.natives.Zlib;

class Adler32 {
	var sum:Int = 1;

	public function new() {}

	public function get():Int
		return sum;

	public function update(b:Bytes, pos:Int, len:Int):Void {
		sum = Zlib.adler32(sum, b.getData(), pos, pos + len);
	}

	public function equals(a:Adler32):Bool
		return sum == a.sum;

	public function toString():String
		return StringTools.hex(sum >>> 16, 8) + StringTools.hex(sum & 0xFFFF, 8);

	public static function read(i:haxe.io.Input):Adler32 {
		final result:Adler32 = new Adler32();
		for (_ in 0...4)
			result.sum = result.sum << 8 | i.readByte();
		return result;
	}

	public static function make(b:Bytes):Int
		return Zlib.adler32(1, b.getData(), 0, b.length);
}
