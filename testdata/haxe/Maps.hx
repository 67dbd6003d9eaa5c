import haxe.ds.ObjectMap;
import haxe.ds.WeakMap;

class Maps {
	function new() {}

	static function main():Void {
		final ages:Map<String, Int> = ["b" => 1, "a" => 2, "c" => 3];
		ages.remove("b");
		ages["b"] = 4;
		ages["a"] = 5;
		Sys.println([for (name => age in ages) name + age]); // out: [a5,c3,b4]
		final copy:Map<String, Int> = ages.copy();
		ages.clear();
		Sys.println([ages["a"], copy["a"], copy["z"], Lambda.count(copy)]); // out: [null,5,null,3]

		// A rope finds the flat string, and the other way round.
		final long:String = "a text that is long enough to be a rope";
		ages[long + 1] = 1;
		ages[[long, "2"].join("")] = 2;
		Sys.println([ages[[long, "1"].join("")], ages[long + 2]]); // out: [1,2]

		// Growth, removal, and reuse of the room.
		final squares:Map<Int, Null<Int>> = [for (i in -300...300) i << 16 => i * i];
		for (key in squares.keys()) {
			if (key >> 16 & 3 != 0)
				squares.remove(key);
		}
		for (i in 0...1000) {
			squares[1] = i;
			squares.remove(1);
		}
		squares[7] = null;
		Sys.println([Lambda.count(squares), squares[-296 << 16], squares[3 << 16]]); // out: [151,87616,null]
		Sys.println([squares.exists(7), squares.exists(1), squares.remove(1), squares.exists(cast(0.5 * 14 : Dynamic))]); // out: [true,false,false,true]

		// Small keys index the table directly, until one comes that is not small.
		final dense:Map<Int, Int> = [for (i in 0...100) 99 - i => i];
		dense.remove(5);
		dense.remove(6);
		dense[5] = -5;
		Sys.println([dense[0], dense[5], dense[6], dense[-1], dense[256], dense.copy()[98]]); // out: [99,-5,null,null,null,1]
		dense[-1] = 1;
		dense[1000] = 2;
		Sys.println([for (key in dense.keys()) key].slice(-4).concat([dense[0], dense[1000]])); // out: [0,5,-1,1000,99,2]

		// Keys keep their identity when the collector moves them.
		final keys:Array<Maps> = [for (_ in 0...200) new Maps()];
		final places:ObjectMap<Maps, Int> = new ObjectMap();
		final weak:WeakMap<Maps, Array<Int>> = new WeakMap();
		for (i => key in keys) {
			places.set(key, i);
			weak.set(key, [i]);
			weak.set(new Maps(), [-1]);
		}
		Sys.println([for (i => key in keys) if (places.get(key) != i || weak.get(key)[0] != i) i]); // out: []
		Sys.println([places.exists(new Maps()), weak.copy().exists(keys[9])]); // out: [false,true]

		final unknown:Dynamic = [1 => "one"];
		Sys.println(unknown.get(1) + " " + unknown.keys().next() + " " + unknown.keyValueIterator().next().value); // out: one 1 one
		Sys.println([1 => 2, 3 => 4].toString().substr(1, 14)); // out: 1 => 2, 3 => 4
	}
}
