import haxe.ds.Vector;

class ArrayMethods {
	static function main():Void {
		final a:Array<Int> = [1, 2, 3, 4, 5];
		Sys.println([a.slice(1, -1), a.slice(-2), a.slice(3, 1), a.slice(-9, 2)]); // out: [[2,3,4],[4,5],[],[1,2]]
		Sys.println([a.splice(-4, 2), a.splice(1, -1), a.splice(9, 1), a]); // out: [[2,3],[],[],[1,4,5]]
		a.insert(-1, 7);
		a.insert(99, 8);
		a.unshift(4);
		Sys.println(a); // out: [4,1,4,7,5,8]
		Sys.println([a.indexOf(4, 1), a.indexOf(4, -3), a.lastIndexOf(4), a.lastIndexOf(4, -5), a.lastIndexOf(4, -7)]); // out: [2,-1,2,0,-1]
		Sys.println([a.remove(4), a.remove(9), a.contains(8), a.contains(-1)]); // out: [true,false,true,false]
		Sys.println([a.pop(), a.shift(), a.push(6), new Array<Int>().pop(), new Array<Int>().shift()]); // out: [8,1,4,null,null]
		a.reverse();
		a.resize(2);
		a.resize(4);
		Sys.println(a); // out: [6,5,0,0]

		// Arrays of different kinds meet.
		final mixed:Array<Dynamic> = (cast [1, 2] : Array<Dynamic>).concat(cast [0.5]).concat(["x", null]);
		Sys.println(mixed); // out: [1,2,0.5,x,null]
		Sys.println([mixed.indexOf(2.0), mixed.indexOf("ax".substr(1)), mixed.indexOf(null), [0.0, Math.NaN].indexOf(Math.NaN)]); // out: [1,3,4,-1]
		final flags:Array<Dynamic> = cast [true, false];
		flags.insert(1, "both");
		Sys.println(flags); // out: [true,both,false]

		// The sort is stable, and a comparison that throws leaves the array alone.
		final numbers:Array<Int> = [for (i in 0...20) (i * 7) % 20];
		numbers.sort((x, y) -> x % 3 - y % 3);
		Sys.println(numbers); // out: [0,15,9,3,18,12,6,7,1,16,10,4,19,13,14,8,2,17,11,5]
		try {
			numbers.sort((x, y) -> x == 5 || y == 5 ? throw "stop" : x - y);
		} catch (e:String) {
			Sys.println(numbers.slice(0, 4)); // out: [0,15,9,3]
		}

		// A queue that is long enough to have memory of its own, with young elements in it.
		final queue:Array<Array<Int>> = [for (i in 0...2500) [i]];
		var inOrder:Bool = true;
		for (i in 0...3000) {
			inOrder = inOrder && queue.shift()[0] == i;
			queue.push([2500 + i]);
		}
		queue.splice(1, 2);
		queue.unshift([-1]);
		queue.reverse();
		Sys.println(([inOrder, queue.length, queue[0], queue.slice(-3)] : Array<Dynamic>)); // out: [true,2499,[5499],[[3003],[3000],[-1]]]

		final vector:Vector<Float> = new Vector<Float>(5);
		vector[0] = 1.5;
		vector[1] = 2.5;
		Vector.blit(vector, 0, vector, 1, 3);
		Sys.println(vector.map(x -> x * 2).join(" ")); // out: 3 3 5 0 0
		try {
			Vector.blit(vector, 3, vector, 0, 3);
		} catch (e:Dynamic) {
			Sys.println("out of range"); // out: out of range
		}
	}
}
