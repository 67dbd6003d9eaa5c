package tenon.natives;

import haxe.io.BytesData;
import tenon.natives.Os.Stream;

/** The natives that read and write streams of every kind. **/
extern class Streams {
	/** What a read gives in place of a byte or a count. **/
	static inline final END:Int = -1;

	static inline final TIMED_OUT:Int = -2;

	/** The bits of `select`. **/
	static inline final READABLE:Int = 1;

	static inline final WRITABLE:Int = 2;
	static inline final URGENT:Int = 4;

	@:tenon.native("stream.read_byte") static function readByte(stream:Stream):Int;
	@:tenon.native("stream.read") static function read(stream:Stream, bytes:BytesData, start:Int, count:Int):Int;
	@:tenon.native("stream.read_line") static function readLine(stream:Stream):Dynamic;
	@:tenon.native("stream.read_rest") static function readRest(stream:Stream):Null<BytesData>;
	@:tenon.native("stream.write_byte") static function writeByte(stream:Stream, byte:Int):Int;
	@:tenon.native("stream.write") static function write(stream:Stream, bytes:BytesData, start:Int, count:Int):Int;
	@:tenon.native("stream.flush") static function flush(stream:Stream):Void;
	@:tenon.native("stream.seek") static function seek(stream:Stream, offset:Float, origin:Int):Float;
	@:tenon.native("stream.close") static function close(stream:Stream):Void;
	@:tenon.native("stream.set_timeout") static function setTimeout(stream:Stream, seconds:Float):Void;
	@:tenon.native("stream.select") static function select(streams:Array<Stream>, wanted:Array<Int>, timeout:Float):Array<Int>;
}
