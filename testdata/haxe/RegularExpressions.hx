class RegularExpressions {
	static function show(values:Array<Dynamic>):Void
		Sys.println(values.join("|"));

	static function attempt(action:() -> Dynamic):Void
		Sys.println(try action() catch (message:String) message);

	static function main():Void {
		final pair:EReg = ~/(\w+)=(\d+)?(x)?/;
		show([pair.match("¡ key=12;"), pair.matched(1), pair.matched(2), pair.matched(3)]); // out: true|key|12|null
		show([pair.matchedLeft(), pair.matchedRight(), pair.matchedPos().pos, pair.matchedPos().len]); // out: ¡ |;|2|6
		show([pair.matchSub("a=1 b=234", 2, 6), pair.matched(0), pair.matchedRight()]); // out: true|b=23|4
		attempt(() -> pair.matched(4)); // out: The regular expression has no group 4.
		show([pair.matchSub("a=1", 9)]); // out: false
		attempt(pair.matchedLeft); // out: The regular expression has not matched.

		// One source, with different options.
		show([~/^a.b/.match("A\nb"), ~/^a.b/is.match("A\nb"), ~/^b/m.match("a\nb"), ~/^b/.match("a\nb")]); // out: false|true|true|false

		show(~/,/.split("a,b,")); // out: a|b,
		show(~/,/g.split("a,b,")); // out: a|b|
		show([~/(a)|(b)/g.replace("abc", "[$2$1$$$3]"), ~/x*/g.replace("a😀", "-"), ~/b/.replace("abb", "$")]); // out: [a$$3][b$$3]c|-a-😀-|a$b
		final number:EReg = ~/\d+/g;
		show([number.map("1 22 333", r -> r.map(r.matched(0), inner -> "" + inner.matched(0).length))]); // out: 1 2 3
		show([EReg.escape("a.b*[c]\\")]); // out: a\.b\*\[c\]\\

		show([~/^.$/.match("😀"), ~/ÉΩ/i.match("éω"), new EReg("\\u03A9", "").match("Ω"), new EReg("\\x{1F600}", "").match("😀")]); // out: true|true|true|true
		show([new EReg("[\\uD800-\\uDBFF]", "").match("😀"), ~/b/.match("😀".charAt(0) + "b")]); // out: true|true

		// Long subjects of one length, which collections may put at one address.
		var found:Int = 0;
		for (i in 0...40) {
			final text:String = StringTools.lpad("", ".", 300 + i) + "x" + StringTools.lpad("", ".", 40 - i);
			final mark:EReg = ~/x/;
			if (mark.match(text) && mark.matchedPos().pos == 300 + i)
				found++;
		}
		show([found]); // out: 40

		attempt(() -> new EReg("a(b", "")); // out: Bad regular expression /a(b/: missing closing parenthesis at offset 3.
		attempt(() -> new EReg("a", "q")); // out: Bad regular expression /a/: there is no flag q.
		attempt(() -> new EReg("(*LIMIT_MATCH=1000)^(a+)+$", "").match("aaaaaaaaaaaaaaaaaaaaaaaaab"));
		// out: Gave up matching a regular expression: match limit exceeded.
	}
}
