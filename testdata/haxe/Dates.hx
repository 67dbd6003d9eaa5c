class Dates {
	static function show(values:Array<Dynamic>):Void
		Sys.println(values.join(" "));

	static function inUtc(d:Date):Void
		show([d.getUTCFullYear(), d.getUTCMonth(), d.getUTCDate(), d.getUTCHours(), d.getUTCMinutes(), d.getUTCSeconds(), d.getUTCDay()]);

	// Nothing here depends on the local zone.
	static function main():Void {
		inUtc(Date.fromTime(1e12)); // out: 2001 8 9 1 46 40 0
		inUtc(Date.fromTime(-1)); // out: 1969 11 31 23 59 59 3
		inUtc(Date.fromTime(1e300)); // out: 275760 8 13 0 0 0 6
		inUtc(Date.fromTime(Math.NaN)); // out: 1970 0 1 0 0 0 4
		show([Date.fromString("01:00:02").getTime(), Date.fromTime(1234.5).getTime()]); // out: 3602000 1234.5

		final leap:Date = new Date(2024, 1, 29, 13, 5, 9);
		show([leap, leap.getDay(), leap.getMonth()]); // out: 2024-02-29 13:05:09 4 1
		show([leap.getTime() - 60000 * leap.getTimezoneOffset()]); // out: 1709211909000
		show([new Date(2023, 13, 30, 12, -1, 0)]); // out: 2024-03-01 11:59:00
		show([Date.fromString("2100-12-31"), Date.fromString("1901-01-02 03:04:05")]); // out: 2100-12-31 00:00:00 1901-01-02 03:04:05
		show([DateTools.format(DateTools.delta(leap, DateTools.days(1)), "%a %d %b %Y")]); // out: Fri 01 Mar 2024
		show([Date.now().getTime() > leap.getTime()]); // out: true

		for (text in ["soon", "2024-xx-01"])
			Sys.println(try Date.fromString(text).toString() catch (message:String) message);
		// out: Invalid date format : soon
		// out: Invalid date format : 2024-xx-01
	}
}
