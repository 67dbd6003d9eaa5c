package tenon;

#if !macro
import tenon.natives.Os;
#end

/**
	The class `Sys`.

	Nearly every program loads it, and Haxe types all that a loaded module
	names. So the functions whose types would bring in `Map` or `haxe.io` are
	macros, and a program that does not call them does not wait for those.
**/
#if !macro
@:native("Sys")
#end
class System {
	public static macro function environment():haxe.macro.Expr {
		return macro @:pos(haxe.macro.Context.currentPos()) tenon.io.Environment.variables();
	}

	public static macro function stdin():haxe.macro.Expr {
		return macro @:pos(haxe.macro.Context.currentPos()) tenon.io.StandardStreams.input();
	}

	public static macro function stdout():haxe.macro.Expr {
		return macro @:pos(haxe.macro.Context.currentPos()) tenon.io.StandardStreams.output();
	}

	public static macro function stderr():haxe.macro.Expr {
		return macro @:pos(haxe.macro.Context.currentPos()) tenon.io.StandardStreams.error();
	}

	#if !macro
	static var inputStream:Null<Stream>;

	public static function print(v:Dynamic):Void {
		Os.write(Std.string(v));
	}

	public static function println(v:Dynamic):Void {
		// One write, so that no other thread gets into the line.
		Os.write(Std.string(v) + "\n");
	}

	public static function args():Array<String> {
		return Os.arguments();
	}

	public static function getEnv(s:String):String {
		return Os.getVariable(s);
	}

	public static function putEnv(s:String, v:Null<String>):Void {
		Os.setVariable(s, v);
	}

	public static function sleep(seconds:Float):Void {
		Os.sleep(seconds);
	}

	/** Dates are formatted in one way only. **/
	public static function setTimeLocale(loc:String):Bool {
		return false;
	}

	public static function getCwd():String {
		final path:String = Os.currentDirectory();
		return path == "/" ? path : path + "/";
	}

	public static function setCwd(s:String):Void {
		Os.changeDirectory(s);
	}

	public static function systemName():String {
		return "Linux";
	}

	public static function command(cmd:String, ?args:Array<String>):Int {
		final child:Child = try {
			spawn(cmd, args, false);
		} catch (message:String) {
			// As a shell reports a command that it cannot find.
			Os.writeError(message + "\n");
			return 127;
		}
		return Os.waitFor(child, Os.FOREVER);
	}

	public static function exit(code:Int):Void {
		Os.exit(code);
	}

	public static function time():Float {
		return Os.now();
	}

	public static function cpuTime():Float {
		return Os.processorSeconds();
	}

	@:deprecated("Use programPath instead")
	public static function executablePath():String {
		return Os.realPath("/proc/self/exe");
	}

	public static function programPath():String {
		return Os.programPath();
	}

	public static function getChar(echo:Bool):Int {
		return Os.readKey(standardInput(), echo);
	}

	/** Only a command without a list of arguments goes through the shell. **/
	@:allow(sys.io.Process)
	static function spawn(cmd:String, args:Null<Array<String>>, piped:Bool):Child {
		return args == null ? Os.spawn("/bin/sh", ["-c", cmd], piped) : Os.spawn(cmd, args, piped);
	}

	/** There is one, because it reads ahead. **/
	@:allow(tenon.io.StandardStreams)
	static function standardInput():Stream {
		if (inputStream == null) {
			inputStream = Os.standardStream(0);
		}
		return inputStream;
	}
	#end
}
