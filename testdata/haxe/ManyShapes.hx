/** Sites that meet more shapes than a cache holds, for long enough to be compiled. **/
class ManyShapes {
	final step:Int;

	function new(step:Int)
		this.step = step;

	function advance(n:Int):Int
		return n + step;

	static function negate(n:Int):Int
		return -n;

	static function twice<T>(f:T->T, value:T):T
		return f(f(value));

	static function main():Void {
		final steps:Array<Int->Int> = [
			negate, new ManyShapes(5).advance, n -> n + 1, n -> n + 2, n -> n + 3, n -> n + 4, n -> n * 2, n -> n >> 1, n -> n & 0xFF, n -> n | 1
		];
		var total:Int = 0;
		for (i in 0...5000)
			total += steps[i % 10](10);
		Sys.println(total); // out: 50500

		// One site, and more signatures than it is compiled for.
		var last:String = "";
		for (i in 0...3000) {
			last = twice(steps[i % 10], 2) + " " + twice((x:Float) -> x / 2, 1.0) + " " + twice((x:String) -> x + "!", "a");
			last += " " + twice((x:Bool) -> !x, true) + " " + twice((x:Array<Int>) -> x.concat(x), [i]);
		}
		Sys.println(last); // out: 3 0.25 a!! true [2999,2999,2999,2999]

		// Functions in fields, stores, and a method among them.
		final holders:Array<{advance:Int->Int, ?count:Int}> = [cast new ManyShapes(7)];
		for (i in 0...10) {
			final holder:Dynamic = {};
			Reflect.setField(holder, "field" + i, i);
			holder.advance = steps[i];
			holder.count = 0;
			holders.push(holder);
		}
		total = 0;
		for (i in 0...5500) {
			final holder:{advance:Int->Int, ?count:Int} = holders[i % 11];
			total += holder.advance(10);
			if (i % 11 > 0)
				holder.count++;
		}
		Sys.println([total, holders[10].count, Reflect.field(holders[10], "co" + "unt")]); // out: [59000,500,500]

		// One name for fields of several types and for properties. A store by shape is seen by a typed load.
		final counter:Counter = new Counter();
		final counters:Array<Dynamic> = [counter, new Gauge()];
		for (holder in holders.slice(1))
			counters.push(holder);
		total = 0;
		for (i in 0...6000) {
			final before:Int = counter.count;
			counters[i % 12].count += 1.5;
			total += counter.count - before;
		}
		Sys.println([total, counter.count, counters[1].count, counters[11].count]); // out: [500,500,750,1250]
	}
}

private class Counter {
	public var count:Int = 0;

	public function new() {}
}

private class Gauge {
	public var count:Float = 0;

	public function new() {}
}
