// Int64, and the bits of floats.
import haxe.Int64;
import haxe.io.FPHelper;

class Integers64 {
	static function show(values:Array<Dynamic>):Void
		Sys.println(values.join(" "));

	static function attempt(action:() -> Dynamic):Void
		Sys.println(try action() catch (message:String) message);

	static function main():Void {
		final max:Int64 = Int64.make(0x7FFFFFFF, -1);
		final min:Int64 = max + 1;
		show([max, min, -min, ~max, min / -1, min % -1]);
		// out: 9223372036854775807 -9223372036854775808 -9223372036854775808 -9223372036854775808 -9223372036854775808 0
		show([max.high, max.low, min >> 62, min >>> 62, (3 : Int64) << 96]); // out: 2147483647 -1 -2 2 12884901888

		final seven:Int64 = 7;
		show([1 + seven, seven - 9, 2 * seven, -20 / seven, -20 % seven, seven & 12, 8 | seven, seven ^ 1]); // out: 8 -2 14 -2 -6 4 15 6
		show([seven < 8, 8 <= seven, seven > 7, seven >= 7, 7 == seven, seven != 7]); // out: true false false true true false
		show([Int64.compare(min, max), Int64.ucompare(min, max), Int64.compare(seven, 7)]); // out: -1 1 0
		final parts:{quotient:Int64, modulus:Int64} = Int64.divMod(-seven, 2);
		show([parts.quotient, parts.modulus]); // out: -3 -1

		var counter:Int64 = Int64.make(0, -1);
		show([counter++, counter, --counter, counter--, ++counter]); // out: 4294967295 4294967296 4294967295 4294967295 4294967295

		final boxed:Dynamic = seven;
		final missing:Null<Int64> = null;
		show([Int64.isInt64(boxed), Int64.isInt64(7), missing == null, [min, seven].indexOf(7)]); // out: true false true 1

		show([Int64.fromFloat(-9007199254740991.0), Int64.fromFloat(-2.9), Int64.parseString("-12345678901")]);
		// out: -9007199254740991 -2 -12345678901
		attempt(() -> Int64.toInt(max)); // out: Overflow
		attempt(() -> seven / 0); // out: divide by zero
		attempt(() -> Int64.fromFloat(1e16)); // out: Conversion overflow

		var sum:Int64 = 0;
		for (i in 0...5000)
			sum += Int64.ofInt(i) * 1000000000;
		Sys.println('$sum'); // out: 12497500000000000

		show([StringTools.hex(FPHelper.floatToI32(0.1)), FPHelper.i32ToFloat(0xC0200000), FPHelper.i32ToFloat(-1)]); // out: 3DCCCCCD -2.5 NaN
		show([StringTools.hex(FPHelper.doubleToI64(-2).high), FPHelper.i64ToDouble(1, 0), FPHelper.i64ToDouble(-1, -1)]); // out: C0000000 5e-324 NaN
	}
}
