package tenon.exporter;

#if macro
import haxe.macro.Context;
import haxe.macro.Type;

/**
	Finds the types that Haxe has only guessed. What is read from a `Dynamic` takes the type of its first
	use, so `json.price * 2` is an Int. To believe that would truncate the price, so such a loose value
	stays dynamic until the program itself names a type for it.
**/
class Guesses {
	final looseVariables:Map<Int, Bool> = [];
	final sources:Map<String, String> = [];

	public function new() {}

	public function isLoose(e:TypedExpr):Bool {
		return switch e.expr {
			case TField(_, FDynamic(_)): true;
			case TLocal(v): looseVariables.exists(v.id);
			case TCall(inner, _) | TArray(inner, _): inner.t.match(TDynamic(_)) || isLoose(inner);
			case TParenthesis(inner) | TUnop(OpNeg, _, inner): isLoose(inner);
			case TBinop(OpAdd | OpSub | OpMult | OpMod, left, right): isLoose(right) || isLoose(left);
			case _: false;
		}
	}

	/** Notes a variable's declaration, and gives whether the variable is loose. **/
	public function declare(declaration:TypedExpr, v:TVar, value:TypedExpr):Bool {
		if (!v.t.match(TAbstract(_.toString() => "Int", _)) || !isLoose(value) || hasTypeHint(declaration, value))
			return false;
		return looseVariables[v.id] = true;
	}

	/** The typed expression does not tell, but the source does. **/
	function hasTypeHint(declaration:TypedExpr, value:TypedExpr):Bool {
		final outer:{min:Int, max:Int, file:String} = Context.getPosInfos(declaration.pos);
		if (!sources.exists(outer.file))
			sources[outer.file] = sys.FileSystem.exists(outer.file) ? sys.io.File.getContent(outer.file) : "";
		return !~/(^|,)[\w\s]+=[^=]*$/.match(sources[outer.file].substring(outer.min, Context.getPosInfos(value.pos).min + 1));
	}
}
#end
