package tenon.natives;

import haxe.io.BytesData;

extern class Zlib {
	@:tenon.native("zlib.deflater") static function deflater(level:Int, windowBits:Int):Dynamic;
	@:tenon.native("zlib.inflater") static function inflater(windowBits:Int):Dynamic;
	@:tenon.native("zlib.step") static function step(stream:Dynamic, input:BytesData, inputFrom:Int, inputTo:Int, output:BytesData, outputFrom:Int,
		outputTo:Int, flush:Int):Array<Int>;
	@:tenon.native("zlib.close") static function close(stream:Dynamic):Void;
	@:tenon.native("zlib.crc32") static function crc32(sum:Int, bytes:BytesData, from:Int, to:Int):Int;
	@:tenon.native("zlib.adler32") static function adler32(sum:Int, bytes:BytesData, from:Int, to:Int):Int;
}
