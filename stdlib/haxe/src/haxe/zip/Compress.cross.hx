package haxe.zip;

import haxe.io.Bytes;
import tenon.natives.Zlib;

class Compress extends tenon.ZlibStream {
	public function new(level:Int) {
		super(Zlib.deflater(level, 15));
	}

	public static function run(s:Bytes, level:Int):Bytes
		return new Compress(level).drain(s, s.length + (s.length >> 10) + 16);
}
