import haxe.CallStack;

class Refusal extends haxe.Exception {
	public function new() super("refused");
}

class Cat { public var lives = 9; public function new() {} }
class Dog { public var name = "Rex"; public function new() {} }
class Record { public var size = 2; public function new() {} }
class Twin { public var size:Int; }
interface Pet {}

class Exceptions {
	static function raise(value:Any):String throw value; // fails: Uncaught exception: [1,2]

	static function sort(value:Any):String {
		return try {
			try raise(value) catch (n:Int) 'int $n' catch (_:Pet) "pet";
		} catch (e:Refusal) {
			e.message;
		} catch (text:String) {
			'string $text';
		} catch (e) {
			'wrapped ${e.message}';
		}
	}

	static function attempt(action:() -> Void) {
		try { action(); Sys.println("no exception"); } catch (e) Sys.println(e.message);
	}

	static function lines(stack:CallStack) {
		return [for (item in stack) switch item { case FilePos(Method(_, name), _, line): '$name:$line'; case _: "?"; }];
	}

	static function deep(n:Int):CallStack return n == 0 ? new Refusal().stack : deep(n - 1);
	static function forever(n:Int):Int return forever(n + 1) + 1;

	static function main() {
		Sys.println(([1, "s", new Refusal(), 2.5, new haxe.ValueException(3)] : Array<Any>).map(sort)); // out: [int 1,string s,refused,wrapped 2.5,int 3]

		// The stack is the same once the calls have been compiled and inlined.
		var stack = null;
		for (_ in 0...400) stack = deep(2);
		Sys.println(lines(stack)); // out: [deep:36,deep:36,deep:36,main:44]
		try raise(1) catch (e) Sys.println(lines(e.stack)); // out: [raise:14,main:46]

		final cat:Dynamic = new Cat();
		attempt(() -> Sys.println((cat : Dog).name)); // out: Cannot cast a value of Cat to Dog.
		attempt(() -> Sys.println((cast new Cat() : Dog).name)); // out: Cannot cast a value of Cat to Dog.
		attempt(() -> cast(cat, Pet)); // out: Cannot cast a value of Cat to Pet.
		attempt(() -> Sys.println(cast(1.5, Int))); // out: Cannot cast 1.5 to Int.
		attempt(() -> Sys.println((cast ["x"] : Array<Float>)[0] + 1)); // out: Cannot cast a value of String to Float.
		attempt(() -> Sys.println((null : Cat).lives)); // out: Null reference.
		attempt(() -> cat.purr()); // out: Cannot call null.
		attempt(() -> cat.tail = 1); // out: Cannot set the field "tail" of a value of Cat.
		attempt(() -> Sys.println(1 % ((cat : Cat).lives - 9))); // out: Division by zero.
		attempt(() -> forever(0)); // out: Stack overflow.
		Sys.println((cast new Record() : Twin).size); // out: 2

		try raise([1, 2]) catch (_:String) {} // The error is where it was first thrown.
	}
}
