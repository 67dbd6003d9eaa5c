enum Tree<T> {
	Leaf;
	Node(left:Tree<T>, value:T, right:Tree<T>, ?weight:Float);
}

class Expressions {
	static var log = "";

	static function note<T>(text:String, value:T):T { log += text; return value; }

	static function describe(tree:Tree<Int>) {
		return switch tree {
			case Leaf: "leaf";
			case Node(Leaf, n, Leaf, null) if (n < 0): "negative";
			case Node(Leaf, 1 | 2, Leaf, _): "small";
			case Node(left = Node(_, _, _, _), _, _, w): '${describe(left)} below $w';
			case _: "other";
		}
	}

	static function sparse(n:Int) {
		return switch n {
			case -2147483648: "least";
			case -5 | 5: "five";
			case 0: "zero";
			case 7 | 8 | 9: "near";
			case 2147483647: "most";
			default: "";
		}
	}

	static function early(flag:Bool):Int return Std.int(Math.max(1, flag ? return -1 : 2));

	static function main() {
		final small = Node(Leaf, 2, Leaf);
		Sys.println([Leaf, Node(Leaf, -1, Leaf), small, Node(small, 0, Leaf, 1.5), Node(Leaf, 3, small)].map(describe)); // out: [leaf,negative,small,small below 1.5,other]
		Sys.println(small); // out: Node(Leaf,2,Leaf,null)
		Sys.println([-2147483648, -5, -4, 0, 5, 6, 8, 10, 2147483647].map(sparse)); // out: [least,five,,zero,five,,near,,most]
		Sys.println([early(true), early(false)]); // out: [-1,2]

		final cells = [10, 20];
		note("a", cells)[note("i", 1)] += note("v", 5);
		var i = 0;
		cells[i++] = i++ + i;
		Sys.println('$log $cells $i'); // out: aiv [3,25] 2
		i += (i = 10);
		Sys.println(i); // out: 12

		final counters = [for (n in 0...3) () -> n * 10 + i++];
		Sys.println([for (each in counters) each()]); // out: [12,23,34]
		do { if (--i % 2 == 0) continue; log += i; } while (i > 11);
		Sys.println(log); // out: aiv1311

		var big = 2147483647;
		Sys.println([big + 1, big * 2, -big >>> 28, -big >> 30, ~big]); // out: [-2147483648,-2,8,-2,-2147483648]
		var remainders = 0;
		for (n in -3000...3000) {
			final x = n * 715827;
			for (d in [2, 7, 1000, 2147483647])
				if (x % d != (d == 2 ? x % 2 : d == 7 ? x % 7 : d == 1000 ? x % 1000 : x % 2147483647)) remainders++;
		}
		Sys.println(remainders); // out: 0

		final nothing:Null<Int> = null;
		final text:String = null;
		Sys.println('${nothing == 0} ${(nothing : Int) + 1} ${text + 1} ${1 + 2 + "x" + 1.5}'); // out: false 1 null1 3x1.5

		// An array keeps its identity as it widens, also under compiled code.
		var widened = 0;
		for (n in 0...2000) {
			final ints = [n];
			final same:Array<Dynamic> = ints;
			same.push(n % 500 == 499 ? "text" : 1);
			ints[3] = 2;
			widened += ints[0] - n + ints[2] + ints[3] + ints[9] + (same[1] is String ? 1000 : 0);
		}
		Sys.println(widened); // out: 8000
	}
}
