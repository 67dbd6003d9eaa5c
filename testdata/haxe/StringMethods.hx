class StringMethods {
	static function show(values:Array<Dynamic>):Void
		Sys.println(values.join("|"));

	static function main():Void {
		final s:String = "abracadabra";
		show([s.charAt(0), s.charAt(-1), s.charAt(11), s.charCodeAt(2), s.charCodeAt(11)]); // out: a|||114|null
		show([s.indexOf("bra"), s.indexOf("bra", 2), s.indexOf("bra", 9), s.indexOf("", 99), s.indexOf("é€")]); // out: 1|8|-1|11|-1
		show([s.lastIndexOf("bra"), s.lastIndexOf("bra", 7), s.lastIndexOf("bra", 0), s.lastIndexOf("")]); // out: 8|1|-1|11
		show([s.substr(4, 3), s.substr(-4), s.substr(-99, 2), s.substr(99), s.substr(9, 0x7FFFFFFF)]); // out: cad|abra|ab||ra
		show([s.substring(7, 4), s.substring(-3, 2), s.substring(9), s.substring(99, 10)]); // out: cad|ab|ra|a
		show(s.split("a")); // out: |br|c|d|br|
		show("aaaaa".split("aa")); // out: ||a
		show(["".split("").length, "".split(",").length, s.split("").length]); // out: 0|1|11
		show(["abc" < "abd", "ab" < "abc", "é" < "z", "ÿ" < "€", "€a" < "€"]); // out: true|true|false|true|false

		// What is cut from a wide string must equal the same text made narrow.
		final wide:String = "€10,€20";
		final prices:Map<String, Int> = ["10" => 1, "10,20" => 2];
		show([wide.substr(1, 2) == "10", prices[wide.substr(1, 2)], prices[StringTools.replace(wide, "€", "")]]); // out: true|1|2
		show([wide.indexOf("20"), wide.lastIndexOf("€"), wide.split(",€").join("→"), ["x"].join("€") == "x"]); // out: 5|4|€10→20|true

		// Ropes, as the subject and as each argument.
		var rope:String = "";
		for (i in 0...40)
			rope += i + ",";
		show([(rope + "!").indexOf(rope + "!"), (rope + "x" + rope).split(rope + "x").length, (rope + "a") < (rope + "b")]); // out: 0|2|true
		show([(rope + "end").substr(-6), [rope + "€", rope + "."].join(rope + "-").length]); // out: 39,end|333

		show(["Straße 1".toUpperCase(), "ÀΣ𐐀".toLowerCase(), "ÿµ".toUpperCase(), "Ÿ".toLowerCase() == "ÿ", "a[Z@{`".toUpperCase()]);
		// out: STRAßE 1|àσ𐐨|ŸΜ|true|A[Z@{`

		final pair:String = String.fromCharCode(0xD83D) + String.fromCharCode(0xDE00);
		show([pair == String.fromCharCode(0x1F600), pair.length, pair.charAt(1).charCodeAt(0), pair]); // out: true|2|56832|😀

		final buffer:StringBuf = new StringBuf();
		buffer.add(-2147483647 - 1);
		buffer.addChar("é".code);
		buffer.add((null : String));
		buffer.addSub(s, 4, 3);
		show([buffer.toString(), buffer.length]); // out: -2147483648énullcad|19
		buffer.addChar(0x1F600);
		buffer.addChar("!".code);
		buffer.addSub(rope + "€", 107);
		show([buffer.toString(), buffer.length]); // out: -2147483648énullcad😀!39,€|26
		final narrow:StringBuf = new StringBuf();
		narrow.addSub(wide, 1, 2);
		show([prices[narrow.toString()]]); // out: 1
	}
}
