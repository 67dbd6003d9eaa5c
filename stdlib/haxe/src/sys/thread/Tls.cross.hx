package sys.thread;

import tenon.thread.ThreadState;

class Tls<T> {
	static var count:Int;

	public var value(get, set):T;

	final index:Int = count++;

	public function new():Void {}

	function get_value():T {
		return ThreadState.current().locals[index];
	}

	function set_value(value:T):T {
		ThreadState.current().locals[index] = value;
		return value;
	}
}
