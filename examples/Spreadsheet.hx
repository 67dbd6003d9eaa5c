using Lambda;
using StringTools;

/** A small spreadsheet: formulas are parsed once, and evaluated on demand. **/
class Spreadsheet {
	final formulas:Map<String, Formula> = [];
	final values:Map<String, Float> = [];
	final underWay:Array<String> = [];

	public function new() {}

	public function set(cell:String, text:String):Void {
		formulas[cell] = new Parser(text).parse();
		values.clear();
	}

	public function get(cell:String):Float {
		if (values.exists(cell))
			return values[cell];
		if (underWay.contains(cell))
			throw new SheetError('Circular reference: ${underWay.join(" -> ")} -> $cell');
		if (!formulas.exists(cell))
			throw new SheetError('There is no cell $cell');
		underWay.push(cell);
		try {
			values[cell] = evaluate(formulas[cell]);
		} catch (error:SheetError) {
			underWay.pop();
			throw error;
		}
		return values[underWay.pop()];
	}

	function evaluate(formula:Formula):Float {
		return switch formula {
			case Number(value): value;
			case Cell(name): get(name);
			case Operation("+", a, b): evaluate(a) + evaluate(b);
			case Operation("-", a, b): evaluate(a) - evaluate(b);
			case Operation("*", a, b): evaluate(a) * evaluate(b);
			case Operation(_, a, b): evaluate(a) / evaluate(b);
			case Call("sum", terms): terms.fold((term, total:Float) -> total + evaluate(term), 0);
			case Call("min", [a, b]): Math.min(evaluate(a), evaluate(b));
			case Call(name, terms): throw new SheetError('There is no function $name of ${terms.length} arguments');
		}
	}

	static function main():Void {
		final cells:Array<{name:String, text:String}> = [
			{name: "Flights", text: "2 * 214.5"},
			{name: "Hotel", text: "4 * 96"},
			{name: "Meals", text: "5 * (12 + 28.5)"},
			{name: "Discount", text: "min(Hotel / 4, 64)"},
			{name: "Net", text: "sum(Flights, Hotel, Meals) - Discount"},
			{name: "Total", text: "Net * 1.08"}
		];
		final sheet:Spreadsheet = new Spreadsheet();
		for (cell in cells)
			sheet.set(cell.name, cell.text);
		for (cell in cells)
			Sys.println(cell.name.rpad(" ", 9) + money(sheet.get(cell.name)).lpad(" ", 10) + '   = ${cell.text}');

		sheet.set("Discount", "Total / 10");
		try {
			sheet.get("Total");
		} catch (error:SheetError) {
			Sys.println(error.message);
		}
	}

	static function money(amount:Float):String {
		final cents:Int = Math.round(amount * 100);
		return '${Std.int(cents / 100)}.${Std.string(cents % 100).lpad("0", 2)}';
	}
}

enum Formula {
	Number(value:Float);
	Cell(name:String);
	Operation(symbol:String, left:Formula, right:Formula);
	Call(name:String, terms:Array<Formula>);
}

class SheetError extends haxe.Exception {}

class Parser {
	static final TOKEN:EReg = ~/[0-9.]+|\w+|\S/;
	static final LEVELS:Array<Array<String>> = [["+", "-"], ["*", "/"]];

	final tokens:Array<String> = [];

	public function new(text:String) {
		while (TOKEN.match(text)) {
			tokens.push(TOKEN.matched(0));
			text = TOKEN.matchedRight();
		}
	}

	public function parse():Formula {
		final formula:Formula = operations(0);
		expect(null);
		return formula;
	}

	function operations(level:Int):Formula {
		if (level == LEVELS.length)
			return operand();
		var left:Formula = operations(level + 1);
		while (LEVELS[level].contains(tokens[0]))
			left = Operation(tokens.shift(), left, operations(level + 1));
		return left;
	}

	function operand():Formula {
		return switch tokens.shift() {
			case null: throw new SheetError("The formula ends too soon");
			case "(": terms()[0];
			case Std.parseFloat(_) => value if (!Math.isNaN(value)): Number(value);
			case name: tokens[0] == "(" && tokens.shift() != null ? Call(name, terms()) : Cell(name);
		}
	}

	/** What stands between parentheses, once the first has been read. **/
	function terms():Array<Formula> {
		final all:Array<Formula> = [operations(0)];
		while (tokens[0] == "," && tokens.shift() != null)
			all.push(operations(0));
		expect(")");
		return all;
	}

	function expect(wanted:Null<String>):Void {
		final token:Null<String> = tokens.shift();
		if (token != wanted)
			throw new SheetError('Unexpected ${token == null ? "end" : token}');
	}
}
