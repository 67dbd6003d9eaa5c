package haxe.zip;

import haxe.io.Bytes;
import tenon.natives.Zlib;

class Uncompress extends tenon.ZlibStream {
	public function new(?windowBits:Int) {
		super(Zlib.inflater(windowBits == null ? 15 : windowBits));
	}

	public static function run(src:Bytes, ?bufsize:Int):Bytes
		return new Uncompress().drain(src, bufsize != null ? bufsize : src.length < 1 << 26 ? 4 * src.length : src.length);
}
