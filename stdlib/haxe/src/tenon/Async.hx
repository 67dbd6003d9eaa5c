package tenon;

import tenon.natives.Fibers;
import tenon.natives.Os;
import tenon.thread.ThreadState;

/** A function that `Async.start` has started, and in the end its result. **/
abstract Task<T>(Dynamic) {
	/** Whether it has returned or thrown. **/
	public var done(get, never):Bool;

	function get_done():Bool {
		return Fibers.waitForTask(this, 0);
	}

	/** The same as `Async.await`. **/
	public inline function await():T {
		return Async.await(cast this);
	}

	/** Waits for it to be done, for `timeout` seconds at most. Gives whether it is. **/
	public function wait(?timeout:Float):Bool {
		return done || Async.block(() -> Fibers.waitForTask(this, timeout == null ? Os.FOREVER : timeout));
	}
}

/**
	Tasks: functions that run side by side in one thread, and take turns only
	where one of them blocks. Any function may await, at any depth.

	```haxe
	final pages = [for (url in urls) Async.start(() -> haxe.Http.requestUrl(url))];
	for (page in Async.all(pages)) Sys.println(page.length);
	```

	The thread's event loop, and so `haxe.Timer`, runs while anything awaits.
	The program ends when all tasks have. If one has thrown and was never
	awaited, its exception is then uncaught.
**/
class Async {
	/** Runs `job` until it first blocks. **/
	public static function start<T>(job:() -> T):Task<T> {
		return Fibers.startTask(job);
	}

	/** Waits for `task`, and gives its result or throws its exception. **/
	public static function await<T>(task:Task<T>):T {
		task.wait();
		return Fibers.await(task);
	}

	/** Awaits each task in turn. **/
	public static function all<T>(tasks:Array<Task<T>>):Array<T> {
		return [for (task in tasks) await(task)];
	}

	/** Like `Sys.sleep`, but events run meanwhile. **/
	public static function sleep(seconds:Float):Void {
		block(() -> {
			Os.sleep(seconds);
			true;
		});
	}

	/** A task that ends when one of the two functions given to `begin` is called. **/
	public static function fromCallback<T>(begin:(complete:T->Void, fail:Dynamic->Void) -> Void):Task<T> {
		return start(() -> {
			final future:Future<T> = new Future();
			begin(future.complete, future.fail);
			future.await();
		});
	}

	@:allow(tenon)
	static function block(wait:() -> Bool):Bool {
		final events:Null<tenon.thread.Events> = ThreadState.current().events;
		return events == null ? wait() : events.runDuring(wait);
	}
}
