package tenon.thread;

import sys.thread.Deque;
import tenon.natives.Fibers;

/** What a `sys.thread.Thread` is. A thread's tasks share it. **/
class ThreadState {
	/** Made when first needed, since any static initializer may need it. **/
	static var main:Null<ThreadState>;

	public final messages:Deque<Dynamic> = new Deque();
	public final locals:Array<Dynamic> = [];
	public var events(default, null):Null<Events>;

	function new(withEvents:Bool) {
		events = withEvents ? new Events() : null;
	}

	public static function current():ThreadState {
		final started:Null<ThreadState> = Fibers.currentThread();
		return started != null ? started : mainThread();
	}

	static function mainThread():ThreadState {
		if (main == null) {
			main = new ThreadState(true);
		}
		return main;
	}

	public static function start(job:() -> Void, withEvents:Bool):ThreadState {
		// Haxe 4.3 takes the first event loop that is made for the main one.
		mainThread();
		// The loop is there before the thread runs, so that events can be sent at once.
		final thread:ThreadState = new ThreadState(withEvents);
		Fibers.startThread(withEvents ? () -> thread.runAndFinish(job) : job, thread);
		return thread;
	}

	public function runWithEvents(job:() -> Void):Void {
		if (events != null) {
			job();
			return;
		}
		events = new Events();
		try {
			runAndFinish(job);
		} catch (error:haxe.Exception) {
			events = null;
			throw error;
		}
	}

	function runAndFinish(job:() -> Void):Void {
		job();
		events.finish();
		events = null;
	}
}
