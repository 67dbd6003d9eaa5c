interface Named {
	var name(get, never):String;
	function greet(times:Int = 2):String;
}

class Box<T> {
	public var item:T;

	public function new(item:T) this.item = item;
	public function swap(next:T):T { final old = item; item = next; return old; }
	public function weight():Float return 0.5;
	public dynamic function onOpen():String return "box";
}

class Counter extends Box<Int> implements Named {
	public var name(get, never):String;
	public var total(default, set):Int = 0;

	function get_name() return "counter";
	function set_total(value:Int) return total = value > 9 ? 9 : value;
	public function greet(times:Int = 2) return [for (_ in 0...times) name].join("+");
	override function swap(next:Int):Int return super.swap(next * 2) + 1;
	override function weight():Int return 3;
	override dynamic function onOpen() return "counter in a box";
}

abstract Meters(Float) from Float {
	@:op(A + B) function add(other:Meters):Meters return this + (cast other : Float);
	@:to function toString() return this + " m";
}

class Early {
	public static var log:Array<String>;
	public static var first = note("first");

	static function __init__() log = [name(Math.POSITIVE_INFINITY)];
	static dynamic function name(n:Float) return n > 1 ? "init" : "too early";
	public static function note(text:String) { log.push(text); return text; }
}

class Classes {
	static var second = Early.note("second after " + Early.first);

	static function sum(first:Int, ...rest:Int) { for (n in rest) first += n; return first; }
	static function optional(?a:Int, b = "b", ?c:Float) return '$a $b $c';

	static function main() {
		Sys.println(Early.log); // out: [init,first,second after first]

		final counter = new Counter(5);
		final box:Box<Int> = counter;
		Sys.println([box.swap(4), counter.swap(1), box.item]); // out: [6,9,2]
		Sys.println(box.weight() / 2 + new Box("").weight()); // out: 2
		counter.total += 4;
		Sys.println([counter.total++, counter.total *= 3]); // out: [4,9]

		final named:Named = counter;
		Sys.println(named.greet() + " " + named.greet(1)); // out: counter+counter counter
		final shaped:{function swap(n:Int):Int; var item:Int;} = counter;
		shaped.item = 10;
		Sys.println(shaped.swap(0)); // out: 11
		Sys.println([box is Named, new Box(1) is Named, (null : Box<Int>) is Box]); // out: [true,false,false]

		final opened = box.onOpen;
		box.onOpen = () -> "wrapped " + opened();
		Sys.println((box : Dynamic).onOpen()); // out: wrapped counter in a box
		Sys.println([counter.swap == counter.swap, counter.swap == new Counter(0).swap, sum == sum]); // out: [true,false,true]

		Sys.println(((1.5 : Meters) + 2. : String)); // out: 3.5 m
		Sys.println([sum(1), sum(1, 2, 3), sum(1, ...[4])]); // out: [1,6,5]
		Sys.println(optional() + "," + optional("x") + "," + (optional : Dynamic)(1)); // out: null b null,null x null,1 b null

		// Hot enough to be compiled, with receivers of several classes.
		final boxes:Array<Box<Int>> = [new Box(1), new Counter(1)];
		var weight = 0.;
		for (i in 0...3000) weight += boxes[i & 1].weight() + (boxes[i & 1] : Dynamic).weight();
		Sys.println(weight); // out: 10500
	}
}
