import haxe.iterators.StringIterator;
import haxe.iterators.StringKeyValueIterator;
import tenon.natives.Arrays;
import tenon.natives.Text;

/** The standard functions on strings, over the runtime's natives. **/
class StringTools {
	static inline final HEX_DIGITS:String = "0123456789ABCDEF";
	static inline final WINDOWS_META:String = ' ()%!^"<>&|\n\r,;';

	public static function urlEncode(s:String):String {
		final out:StringBuf = new StringBuf();
		for (byte in Text.toUtf8(s)) {
			if (isAlphanumericOr("-_.!~*'()", byte)) {
				out.addChar(byte);
			} else {
				out.addChar("%".code);
				out.addChar(Text.at(HEX_DIGITS, byte >> 4));
				out.addChar(Text.at(HEX_DIGITS, byte & 15));
			}
		}
		return out.toString();
	}

	/** A `%` without two hexadecimal digits after it stands for itself. **/
	public static function urlDecode(s:String):String {
		final bytes:Array<Int> = Text.toUtf8(s);
		var read:Int = 0, written:Int = 0;
		while (read < bytes.length) {
			final byte:Int = bytes[read++];
			final escaped:Int = byte == "%".code ? tenon.Hex.byte(bytes[read], bytes[read + 1]) : -1;
			if (escaped >= 0)
				read += 2;
			bytes[written++] = escaped >= 0 ? escaped : byte == "+".code ? " ".code : byte;
		}
		return Text.fromUtf8(bytes, 0, written);
	}

	public static function htmlEscape(s:String, ?quotes:Bool):String {
		final escaped:String = replace(replace(replace(s, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
		return quotes == true ? replace(replace(escaped, '"', "&quot;"), "'", "&#039;") : escaped;
	}

	public static function htmlUnescape(s:String):String {
		final unquoted:String = replace(replace(s, "&quot;", '"'), "&#039;", "'");
		return replace(replace(replace(unquoted, "&lt;", "<"), "&gt;", ">"), "&amp;", "&");
	}

	public static inline function contains(s:String, value:String):Bool
		return Text.find(s, value, 0) >= 0;

	public static function startsWith(s:String, start:String):Bool
		return Text.findLast(s, start, 0) == 0;

	public static function endsWith(s:String, end:String):Bool
		return s.length >= end.length && Text.find(s, end, s.length - end.length) >= 0;

	public static function isSpace(s:String, pos:Int):Bool {
		final code:Int = fastCodeAt(s, pos);
		return code == " ".code || (code >= "\t".code && code <= "\r".code);
	}

	public static function ltrim(s:String):String
		return Text.slice(s, skipSpaces(s), s.length);

	public static function rtrim(s:String):String
		return Text.slice(s, 0, skipSpacesBack(s, 0));

	public static function trim(s:String):String {
		final from:Int = skipSpaces(s);
		return Text.slice(s, from, skipSpacesBack(s, from));
	}

	public static function lpad(s:String, c:String, l:Int):String
		return padding(c, l - s.length) + s;

	public static function rpad(s:String, c:String, l:Int):String
		return s + padding(c, l - s.length);

	public static function replace(s:String, sub:String, by:String):String
		return Text.replace(s, sub, by);

	public static function hex(n:Int, ?digits:Int):String {
		var count:Int = 1;
		while (count < 8 && n >>> (4 * count) != 0)
			count++;
		final units:Array<Int> = Arrays.newBytes(count);
		for (i in 0...count)
			units[count - 1 - i] = Text.at(HEX_DIGITS, (n >>> (4 * i)) & 15);
		return lpad(Text.fromUnits(units), "0", digits == null ? 0 : digits);
	}

	public static inline function fastCodeAt(s:String, index:Int):Int
		return @:privateAccess s.cca(index);

	public static inline function unsafeCodeAt(s:String, index:Int):Int
		return fastCodeAt(s, index);

	public static inline function iterator(s:String):StringIterator
		return new StringIterator(s);

	public static inline function keyValueIterator(s:String):StringKeyValueIterator
		return new StringKeyValueIterator(s);

	/** `fastCodeAt` gives -1 past the end. Haxe's tests want zero to count too, as it does on C++. **/
	@:noUsing public static inline function isEof(c:Int):Bool
		return c <= 0;

	// These three do not forward to haxe.SysTools, or every user of this class would wait for EReg to be typed.

	@:noCompletion
	@:deprecated("Use haxe.SysTools.quoteUnixArg in place of StringTools.quoteUnixArg.")
	public static function quoteUnixArg(argument:String):String {
		var end:Int = 0;
		while (isAlphanumericOr("_@%+=:,./-", fastCodeAt(argument, end)))
			end++;
		return end > 0 && end == argument.length ? argument : "'" + replace(argument, "'", "'\"'\"'") + "'";
	}

	@:noCompletion
	@:deprecated("Use haxe.SysTools.winMetaCharacters in place of StringTools.winMetaCharacters.")
	public static var winMetaCharacters:Array<Int> = [for (i in 0...WINDOWS_META.length) Text.at(WINDOWS_META, i)];

	@:noCompletion
	@:deprecated("Use haxe.SysTools.quoteWinArg in place of StringTools.quoteWinArg.")
	public static function quoteWinArg(argument:String, escapeMetaCharacters:Bool):String {
		final quote:String = argument == "" || contains(argument, " ") || contains(argument, "\t")
			#if (haxe >= version("4.3.0")) || argument.indexOf("/") > 0 #end ? '"' : "";
		// A run of backslashes is doubled if a quotation mark follows it.
		var quoted:String = quote, run:String = "";
		for (unit in argument.split("")) {
			quoted += unit == '"' ? run + '\\"' : unit;
			run = unit == "\\" ? run + unit : "";
		}
		if (quote != "")
			quoted += run + quote;
		return [for (unit in quoted.split("")) escapeMetaCharacters && contains(WINDOWS_META, unit) ? "^" + unit : unit].join("");
	}

	static function isAlphanumericOr(others:String, code:Int):Bool
		return Text.within((code | 0x20) - "a".code, 26) || Text.within(code - "0".code, 10) || contains(others, Text.fromUnit(code));

	static function skipSpaces(s:String):Int {
		var at:Int = 0;
		while (isSpace(s, at))
			at++;
		return at;
	}

	static function skipSpacesBack(s:String, limit:Int):Int {
		var end:Int = s.length;
		while (end > limit && isSpace(s, end - 1))
			end--;
		return end;
	}

	/** The fewest repetitions of `filler` that reach `length`. **/
	static function padding(filler:String, length:Int):String {
		var text:String = "";
		while (filler.length > 0 && text.length < length)
			text += filler;
		return text;
	}

	// The standard Unicode iterators reach for these two.
	static inline final MIN_SURROGATE_CODE_POINT:Int = 0x10000;

	static function utf16CodePointAt(s:String, index:Int):Int {
		final unit:Int = fastCodeAt(s, index);
		if (unit >> 10 != 0xD800 >> 10)
			return unit;
		final next:Int = fastCodeAt(s, index + 1);
		return next >> 10 == 0xDC00 >> 10 ? MIN_SURROGATE_CODE_POINT + ((unit & 0x3FF) << 10 | (next & 0x3FF)) : unit;
	}
}
