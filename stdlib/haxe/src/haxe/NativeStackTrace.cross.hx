package haxe;

import haxe.CallStack.StackItem;
import tenon.natives.Objects;

/** A native stack has a function's name, a file, a line and a column for each call. **/
@:dox(hide)
@:noCompletion
class NativeStackTrace {
	public static inline final WIDTH:Int = 4;

	/** The runtime keeps the trace of the last exception by itself. **/
	public static inline function saveStack(exception:Any):Void {}

	/** Without `CallStack.callStack`, which calls this. **/
	public static function callStack():Any
		return Objects.currentCalls().slice(WIDTH);

	public static function exceptionStack():Any
		return Objects.unwoundCalls();

	public static function toHaxe(nativeStackTrace:Any, skip:Int = 0):Array<StackItem> {
		final calls:Array<Dynamic> = nativeStackTrace;
		return [
			for (i in skip...Std.int(calls.length / WIDTH))
				FilePos(method(calls[WIDTH * i]), calls[WIDTH * i + 1], calls[WIDTH * i + 2], calls[WIDTH * i + 3])
		];
	}

	static function method(path:String):StackItem {
		final dot:Int = path.lastIndexOf(".");
		return Method(dot < 0 ? null : path.substr(0, dot), path.substr(dot + 1).split(" ")[0]);
	}
}
