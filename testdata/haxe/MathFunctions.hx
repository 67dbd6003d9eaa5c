// Math at its edges, in the interpreter and in a loop that gets compiled.
class MathFunctions {
	static function show(values:Array<Dynamic>):Void
		Sys.println(values.join(" "));

	static function main():Void {
		show([for (v in [0.5, -0.5, 1.5, -1.5, -2.6, 0.49999999999999994]) Math.round(v)]); // out: 1 0 2 -1 -3 0
		show([Math.floor(-0.1), Math.ceil(-0.9), Math.ceil(2.1), Math.floor(7)]); // out: -1 0 3 7
		show([Math.fround(4503599627370497.0), Math.ffloor(1e10 + 0.5), Math.fceil(-1e10 - 0.5)]); // out: 4503599627370497 10000000000 -10000000000
		show([Math.min(1, 2), Math.max(1, 2), Math.min(3, 3), Math.max(-1.5, -1.5)]); // out: 1 2 3 -1.5
		show([Math.min(Math.NaN, 1), Math.min(1, Math.NaN), Math.max(Math.NaN, 1), Math.max(1, Math.NaN)]); // out: NaN NaN NaN NaN

		final below:Float = 1 / Math.NEGATIVE_INFINITY;
		show([1 / Math.min(0, below), 1 / Math.min(below, 0), 1 / Math.min(0, 0)]); // out: -Infinity -Infinity Infinity
		show([1 / Math.max(0, below), 1 / Math.max(below, 0), 1 / Math.max(below, below)]); // out: Infinity Infinity -Infinity

		show([for (v in [0, 1.7976931348623157e308, Math.NEGATIVE_INFINITY, Math.NaN]) Math.isFinite(v)]); // out: true true false false
		show([Math.isNaN(Math.sqrt(-1)), Math.isNaN(Math.POSITIVE_INFINITY), Math.abs(-2147483648)]); // out: true false 2147483648
		show([Math.sin(0), Math.cos(Math.PI), Math.tan(0), Math.exp(0), Math.log(0), Math.pow(2, -2)]); // out: 0 -1 0 1 -Infinity 0.25
		show([for (v in [Math.asin(1), Math.acos(-1), Math.atan(1), Math.atan2(-1, 0)]) v / Math.PI]); // out: 0.5 1 0.25 -0.5
		show([2.5, -2.5].map(Math.floor)); // out: 2 -3

		final quarters:Array<Int> = [0, 0, 0, 0];
		for (_ in 0...4000)
			quarters[Math.floor(4 * Math.random())]++;
		show([for (count in quarters) count > 700]); // out: true true true true
	}
}
