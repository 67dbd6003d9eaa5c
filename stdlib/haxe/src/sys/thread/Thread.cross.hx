package sys.thread;

import tenon.thread.ThreadState;

abstract Thread(ThreadState) from ThreadState {
	public var events(get, never):EventLoop;

	function get_events():EventLoop {
		if (this.events == null) {
			throw new NoEventLoopException();
		}
		return this.events.loop;
	}

	public function sendMessage(msg:Dynamic):Void {
		this.messages.add(msg);
	}

	public static function readMessage(block:Bool):Dynamic {
		return ThreadState.current().messages.pop(block);
	}

	public static function current():Thread {
		return ThreadState.current();
	}

	public static function create(job:() -> Void):Thread {
		return ThreadState.start(job, false);
	}

	public static function createWithEventLoop(job:() -> Void):Thread {
		return ThreadState.start(job, true);
	}

	public static function runWithEventLoop(job:() -> Void):Void {
		ThreadState.current().runWithEvents(job);
	}

	/** Runs after `main`. **/
	@:keep
	static function processEvents():Void {
		ThreadState.current().events.finish();
	}
}
