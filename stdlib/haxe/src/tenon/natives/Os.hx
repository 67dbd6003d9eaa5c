package tenon.natives;

/** An open file, pipe, socket or standard stream. **/
extern class Stream {}

/** A process that this one has started. **/
extern class Child {}

/** The natives for the process and its surroundings: all that `Sys` needs. **/
extern class Os {
	/** As a time-out. **/
	static inline final FOREVER:Float = 1e9;

	@:tenon.native("io.write") static function write(text:String):Void;
	@:tenon.native("io.write_error") static function writeError(text:String):Void;
	@:tenon.native("stream.standard") static function standardStream(number:Int):Stream;
	@:tenon.native("stream.read_key") static function readKey(stream:Stream, echo:Bool):Int;

	@:tenon.native("process.arguments") static function arguments():Array<String>;
	@:tenon.native("process.program_path") static function programPath():String;
	@:tenon.native("process.exit") static function exit(status:Int):Void;

	@:tenon.native("environment.get") static function getVariable(name:String):Null<String>;
	@:tenon.native("environment.set") static function setVariable(name:String, value:Dynamic):Void;
	@:tenon.native("environment.names") static function variableNames():Array<String>;

	@:tenon.native("directory.current") static function currentDirectory():String;
	@:tenon.native("directory.change") static function changeDirectory(path:String):Void;
	@:tenon.native("file.real_path") static function realPath(path:String):String;

	@:tenon.native("time.since_epoch") static function now():Float;
	@:tenon.native("time.processor") static function processorSeconds():Float;
	@:tenon.native("fiber.sleep") static function sleep(seconds:Float):Void;

	@:tenon.native("child.start") static function spawn(program:String, arguments:Array<String>, piped:Bool):Child;
	@:tenon.native("child.pipe") static function pipeOf(child:Child, number:Int):Stream;
	@:tenon.native("child.id") static function idOf(child:Child):Int;
	@:tenon.native("child.wait") static function waitFor(child:Child, timeout:Float):Int;
	@:tenon.native("child.kill") static function kill(child:Child):Void;
}
