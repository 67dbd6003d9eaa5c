using StringTools;

class StringHelpers {
	static function main():Void {
		Sys.println("a b&é/~😀".urlEncode()); // out: a%20b%26%C3%A9%2F~%F0%9F%98%80
		Sys.println("a+b%26%c3%A9%zz%4".urlDecode()); // out: a b&é%zz%4
		Sys.println("<a b='&'>".htmlEscape(true)); // out: &lt;a b=&#039;&amp;&#039;&gt;
		Sys.println("&amp;lt;&quot;&gt;".htmlUnescape()); // out: &lt;">
		Sys.println(["ab".startsWith("a"), "ab".startsWith("b"), "ab".endsWith("b"), "ab".endsWith("a"), "b".endsWith("ab")]);
		// out: [true,false,true,false,false]
		Sys.println([" \ta b\r\n".trim(), "  ".trim(), " a ".ltrim(), " a ".rtrim()]); // out: [a b,,a , a]
		Sys.println(["7".lpad("0", 3), "7".rpad("xy", 4), "long".lpad(" ", 2), "7".lpad("", 3)]); // out: [007,7xyxy,long,7]
		Sys.println(["aaa".replace("aa", "b"), "abc".replace("", "-"), "a.b".replace(".", "€"), "".replace("", "x")]); // out: [ba,a-b-c,a€b,]
		Sys.println([0.hex(), 255.hex(4), 0x10.hex(), (-16).hex(2)]); // out: [0,00FF,10,FFFFFFF0]
		Sys.println([for (i in 0...2) StringTools.isEof("a".fastCodeAt(i))]); // out: [false,true]
		Sys.println([for (code in new haxe.iterators.StringIteratorUnicode("a😀")) code]); // out: [97,128512]

		Sys.println([for (text in [" \n42px", "+7", "-0x1f", "0X", "-", "1e3", "0xFFFFFFFF", "-2147483648", "€", null]) Std.parseInt(text)]);
		// out: [42,7,-31,null,null,1,-1,-2147483648,null,null]
		Sys.println([for (text in [" 1.5e2x", "-.25€", "1e", "0x10", ".", "", "-Infinity", "1e999", null]) Std.parseFloat(text)]);
		// out: [150,-0.25,1,0,NaN,NaN,-Infinity,Infinity,NaN]
	}
}
