import haxe.ds.StringMap;
import tenon.natives.Regex;

class EReg {
	final pattern:Pattern;
	var subject:Null<String>;
	var bounds:Null<Array<Int>>;

	public function new(r:String, opt:String) {
		pattern = Pattern.of(r, opt);
	}

	public function match(s:String):Bool
		return matchSub(s, 0);

	public function matchSub(s:String, pos:Int, len:Int = -1):Bool {
		final from:Int = pos < 0 ? 0 : pos;
		subject = s;
		bounds = from > s.length ? null : Regex.match(pattern.code, s, from, len < 0 || len > s.length - from ? s.length : from + len);
		return bounds != null;
	}

	public function matched(n:Int):String {
		final bounds:Array<Int> = lastBounds();
		if (n < 0 || n >= bounds.length >> 1)
			throw 'The regular expression has no group $n.';
		return bounds[2 * n] < 0 ? null : subject.substring(bounds[2 * n], bounds[2 * n + 1]);
	}

	public function matchedLeft():String {
		final start:Int = lastBounds()[0];
		return subject.substring(0, start);
	}

	public function matchedRight():String {
		final end:Int = lastBounds()[1];
		return subject.substring(end, subject.length);
	}

	public function matchedPos():{pos:Int, len:Int} {
		final bounds:Array<Int> = lastBounds();
		return {pos: bounds[0], len: bounds[1] - bounds[0]};
	}

	public function split(s:String):Array<String> {
		final parts:Array<String> = [];
		var done:Int = 0;
		var found:Null<Array<Int>> = find(s, 0);
		while (found != null) {
			parts.push(s.substring(done, found[0]));
			done = found[1];
			found = find(s, resumption(s, found));
		}
		parts.push(s.substring(done, s.length));
		return parts;
	}

	public function replace(s:String, by:String):String {
		var found:Null<Array<Int>> = find(s, 0);
		if (found == null)
			return s;
		final plain:Bool = by.indexOf("$") < 0;
		final result:StringBuf = new StringBuf();
		var done:Int = 0;
		while (found != null) {
			result.addSub(s, done, found[0] - done);
			if (plain)
				result.add(by);
			else
				expand(result, by, s, found);
			done = found[1];
			found = find(s, resumption(s, found));
		}
		result.addSub(s, done, s.length - done);
		return result.toString();
	}

	// Unlike `replace`, this does not search again from the end of the text. So it is on other targets.
	public function map(s:String, f:EReg->String):String {
		final result:StringBuf = new StringBuf();
		var done:Int = 0;
		var from:Int = 0;
		while (from < s.length && matchSub(s, from)) {
			final found:Array<Int> = bounds;
			result.addSub(s, done, found[0] - done);
			result.add(f(this));
			done = found[1];
			from = resumption(s, found);
		}
		result.addSub(s, done, s.length - done);
		return result.toString();
	}

	public static function escape(s:String):String
		return ~/([$()*+.?[\\\]^{|}-])/g.replace(s, "\\$1");

	function lastBounds():Array<Int> {
		if (bounds == null)
			throw "The regular expression has not matched.";
		return bounds;
	}

	inline function find(s:String, from:Int):Null<Array<Int>>
		return from > s.length ? null : Regex.match(pattern.code, s, from, s.length);

	/** Where to search after a match. It is past the end if there is to be no more. **/
	function resumption(s:String, found:Array<Int>):Int {
		final end:Int = found[1];
		if (!pattern.global)
			return s.length + 1;
		if (end > found[0])
			return end;
		return end + 1 < s.length && s.charCodeAt(end) & 0xFC00 == 0xD800 && s.charCodeAt(end + 1) & 0xFC00 == 0xDC00 ? end + 2 : end + 1;
	}

	/** Adds `template`, with `$$` and `$1` to `$9` replaced. **/
	static function expand(result:StringBuf, template:String, s:String, found:Array<Int>):Void {
		var i:Int = 0;
		while (i < template.length) {
			final unit:Int = template.charCodeAt(i++);
			final next:Int = unit == "$".code && i < template.length ? template.charCodeAt(i) : 0;
			final group:Int = next - "0".code;
			if (group >= 1 && group <= 9 && 2 * group < found.length) {
				if (found[2 * group] >= 0)
					result.addSub(s, found[2 * group], found[2 * group + 1] - found[2 * group]);
				i++;
			} else {
				result.addChar(unit);
				if (next == "$".code)
					i++;
			}
		}
	}
}

/** A compiled pattern. They are shared, as a literal makes an EReg each time that it is evaluated. **/
private class Pattern {
	static inline final CACHE_SIZE:Int = 1024;

	// Made on first use, which may be in another class's static initializer.
	static var cache:Null<StringMap<Pattern>>;
	static var cached:Int;

	public final code:Dynamic;
	public final global:Bool;

	final options:String;
	final sameSource:Null<Pattern>;

	function new(source:String, options:String, sameSource:Null<Pattern>) {
		var flags:String = "";
		for (i in 0...options.length) {
			final option:String = options.charAt(i);
			if (option != "g" && option != "u")
				flags += option;
		}
		code = Regex.compile(source, flags);
		global = options.indexOf("g") >= 0;
		this.options = options;
		this.sameSource = sameSource;
	}

	public static function of(source:String, options:String):Pattern {
		var pattern:Null<Pattern> = cache == null ? null : cache.get(source);
		while (pattern != null && pattern.options != options)
			pattern = pattern.sameSource;
		return pattern != null ? pattern : add(source, options);
	}

	static function add(source:String, options:String):Pattern {
		if (cache == null || cached >= CACHE_SIZE) {
			cache = new StringMap();
			cached = 0;
		}
		final pattern:Pattern = new Pattern(source, options, cache.get(source));
		cache.set(source, pattern);
		cached++;
		return pattern;
	}
}
