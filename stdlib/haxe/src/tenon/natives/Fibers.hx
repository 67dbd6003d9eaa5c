package tenon.natives;

/** A count, and the fibers that wait for it to be positive. **/
extern class Permits {}

/** The natives for threads, tasks and waiting. **/
extern class Fibers {
	@:tenon.native("thread.start") static function startThread(job:() -> Void, identity:Dynamic):Void;
	@:tenon.native("thread.current") static function currentThread():Dynamic;
	@:tenon.native("fiber.start") static function startFiber(job:() -> Void):Void;

	@:tenon.native("task.start") static function startTask(job:Dynamic):Dynamic;
	@:tenon.native("task.await") static function await(task:Dynamic):Dynamic;
	@:tenon.native("task.wait") static function waitForTask(task:Dynamic, timeout:Float):Bool;
	@:tenon.native("task.wait_all") static function waitForTasks(timeout:Float):Bool;

	@:tenon.native("semaphore.new") static function newPermits(count:Int):Permits;
	@:tenon.native("semaphore.acquire") static function acquire(permits:Permits, timeout:Float):Bool;
	@:tenon.native("semaphore.release") static function release(permits:Permits):Void;
}
