package haxe;

import tenon.natives.Objects;

class Exception {
	public var message(get, never):String;
	public var stack(get, never):CallStack;
	public var previous(get, never):Null<Exception>;
	public var native(get, never):Any;

	@:noCompletion final __message:String;
	@:noCompletion final __previous:Null<Exception>;
	@:noCompletion final __native:Any;

	/** As the runtime gives them, until `stack` is read. **/
	@:noCompletion var __calls:Array<Dynamic>;

	@:noCompletion var __stack:Null<CallStack>;

	public function new(message:String, ?previous:Exception, ?native:Any) {
		__message = message;
		__previous = previous;
		__native = native != null ? native : this;
		__calls = Objects.currentCalls();
	}

	static function caught(value:Any):Exception {
		if (value is Exception)
			return value;
		// The frame that catches is the last of one list, and the first of the other.
		final calls:Array<Dynamic> = Objects.unwoundCalls().concat(Objects.currentCalls().slice(NativeStackTrace.WIDTH));
		final exception:Exception = new ValueException(value, null, value);
		exception.__calls = calls;
		return exception;
	}

	static function thrown(value:Any):Any
		return value is Exception ? (value : Exception).native : new ValueException(value);

	function unwrap():Any
		return __native;

	@:keep public function toString():String
		return message;

	public function details():String
		return @:privateAccess CallStack.exceptionToString(this);

	/** Haxe has each constructor of a subclass call this, so that it is not in the stack. **/
	@:noCompletion @:keep function __shiftStack():Void {
		final name:Null<String> = __calls[0];
		if (name != null && name.substr(-4) == ".new")
			__calls.splice(0, NativeStackTrace.WIDTH);
	}

	function get_message():String
		return __message;

	function get_previous():Null<Exception>
		return __previous;

	final function get_native():Any
		return __native;

	function get_stack():CallStack {
		if (__stack == null)
			__stack = NativeStackTrace.toHaxe(__calls);
		return __stack;
	}
}
