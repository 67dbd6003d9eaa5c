package tenon.exporter;

#if macro
import haxe.macro.Context;
import haxe.macro.Expr;
import haxe.macro.Type;
import tenon.exporter.Output.quote;
import tenon.exporter.Types.Erased;

/** Writes expressions. It gives a type only where the importer could not infer it. **/
class Expressions {
	final out:Output;
	final text:StringBuf;
	final types:Types;
	final calls:Calls;

	public final guesses:Guesses = new Guesses();

	public function new(out:Output, types:Types) {
		this.out = out;
		this.types = types;
		text = out.text;
		calls = new Calls(this, out, types);
	}

	/** The string that a piece of metadata has as its argument. **/
	public static function argumentOf(meta:MetaAccess, name:String):Null<String> {
		return switch meta.extract(name) {
			case [{params: [{expr: EConst(CString(s, _))}]}]: s;
			case _: null;
		}
	}

	public static function float(digits:String):String
		return '{"type":"literal","kind":"float","value":"${digits.split("_").join("")}"}';

	public function write(e:TypedExpr):Void {
		switch e.expr {
			case TConst(c): writeConstant(c);
			case TLocal(v): text.add('{"type":"variable","id":${v.id}}');
			case TCast(inner, null): writeCast(e, inner);
			case TParenthesis(inner) | TMeta(_, inner) | TUnop(OpSpread, _, inner): write(inner);
			case TField(object, access): calls.writeField(e, object, access);
			case TCall(callee, arguments): calls.writeCall(e, callee, arguments);
			case TNew(c, _, arguments): calls.writeNew(e, c.toString(), arguments);
			case TTypeExpr(type): calls.writeTypeValue(Calls.nameOf(type));
			case TCast(inner, type): calls.writeCheckedCast(e, inner, Calls.nameOf(type));
			case TIdent(name): calls.writeMissing(e, 'the identifier $name');
			case TArray(array, index) if (isArray(array)):
				wrap('{"type":"index"${out.at(e.pos)},"value_type":${types.elementOf(array.t)},"array":', array, ',"index":');
				wrap("", index, "}");
			case TArray(object, index): calls.writeSupport(e, "getIndex", [object, Calls.bare(index)]);
			case TBinop(OpAssign, target, value): writeAssignment(e, target, value);
			case TBinop(OpAssignOp(op), target, value): writeUpdate(e, op, target, value, false);
			case TBinop(op, left, right): writeBinary(e, op, left, right);
			case TUnop(OpIncrement, postfix, target): writeUpdate(e, OpAdd, target, one(e), postfix);
			case TUnop(OpDecrement, postfix, target): writeUpdate(e, OpSub, target, one(e), postfix);
			case TUnop(OpNot, _, operand): wrap('{"type":"unary","operator":"not","operand":', operand, "}");
			case TUnop(op, _, operand):
				wrap('{"type":"unary","operator":"${op.match(OpNeg) ? "neg" : "bit_not"}","value_type":${guesses.isLoose(operand) ? ANY : types.erase(e.t, false)},"operand":', operand, "}");
			case TObjectDecl(fields):
				text.add('{"type":"object","fields":[');
				for (i in 0...fields.length)
					wrap('${i == 0 ? "" : ","}{"name":${quote(fields[i].name)},"value":', fields[i].expr, "}");
				text.add("]}");
			case TArrayDecl(elements): list('{"type":"array","element":${types.elementOf(e.t)},"elements":', elements, "}");
			case TFunction(f):
				text.add('{"type":"function"');
				writeFunction(f, e.pos);
				text.add("}");
			case TVar(v, null): text.add('{"type":"declare",${variable(v)}}');
			case TVar(v, value): wrap('{"type":"declare"${out.at(e.pos)},${variable(v, guesses.declare(e, v, value) || isGuessedString(v, value))},"value":', value, "}");
			case TBlock(statements): list('{"type":"block","statements":', statements, "}");
			case TIf(condition, then, otherwise):
				wrap('{"type":"if","condition":', condition, ',"then_branch":');
				write(then);
				otherwise == null ? text.add("}") : wrap(',"else_branch":', otherwise, "}");
			case TWhile(condition, body, testsFirst):
				wrap('{"type":"while"${out.at(e.pos)}${testsFirst ? "" : ',"is_do":true'},"condition":', condition, ',"body":');
				wrap("", body, "}");
			case TFor(_, _, _): Context.error("Haxe should have made this loop a while loop", e.pos);
			case TSwitch(subject, cases, otherwise):
				text.add('{"type":"switch"${out.at(e.pos)},"value":');
				types.erase(subject.t) == I32 && !guesses.isLoose(subject) ? wrap('{"type":"cast","value_type":$I32,"value":', subject, "}") : write(subject);
				text.add(',"cases":[');
				for (i in 0...cases.length) {
					list(i == 0 ? '{"values":' : ',{"values":', cases[i].values, ',"body":');
					wrap("", cases[i].expr, "}");
				}
				otherwise == null ? text.add("]}") : wrap('],"default":', otherwise, "}");
			case TTry(body, catches): writeTry(e, body, catches);
			case TReturn(null): text.add('{"type":"return"}');
			case TReturn(value): wrap('{"type":"return","value":', value, "}");
			case TBreak: text.add('{"type":"break"}');
			case TContinue: text.add('{"type":"continue"}');
			case TThrow(value): wrap('{"type":"throw"${out.at(e.pos)},"value":', value, "}");
			case TEnumIndex(value): wrap('{"type":"variant_index"${out.at(e.pos)},"value":', value, "}");
			case TEnumParameter(value, variant, index):
				wrap('{"type":"variant_field","enum":${quote(types.need(enumOf(variant.type)))},"variant":"${variant.name}","index":$index,"value":', value, "}");
		}
	}

	public function wrap(before:String, e:TypedExpr, after:String):Void {
		text.add(before);
		write(e);
		text.add(after);
	}

	public function list(before:String, all:Array<TypedExpr>, after:String):Void {
		text.add(before);
		text.add("[");
		for (i in 0...all.length) {
			if (i > 0)
				text.add(",");
			write(all[i]);
		}
		text.add("]");
		text.add(after);
	}

	/** The keys that a method and a closure share, each after a comma. **/
	public function writeFunction(f:TFunc, pos:Position):Void {
		text.add('${out.at(pos)},"return_type":${types.erase(f.t)},"params":[');
		for (i in 0...f.args.length) {
			final value:Null<TypedExpr> = f.args[i].value;
			text.add((i == 0 ? "{" : ",{") + variable(f.args[i].v));
			value == null || value.expr.match(TConst(TNull)) ? text.add("}") : wrap(',"default":', value, "}");
		}
		wrap('],"body":', f.expr, "");
	}

	/** Without a type, the importer gives it that of its value. **/
	function variable(v:TVar, inferred:Bool = false):String
		return '"name":"${v.name}","id":${v.id}' + (inferred ? "" : ',"value_type":${types.erase(v.t)}');

	/** In `var x = generic(d); "x: " + x` Haxe takes `x` for a String, though it may be anything. **/
	function isGuessedString(v:TVar, value:TypedExpr):Bool
		return types.erase(v.t) == STRING && (value.t.match(TDynamic(_)) || value.expr.match(TCall(_, _) | TField(_, _) | TArray(_, _)));

	function writeConstant(c:TConstant):Void {
		text.add(switch c {
			case TInt(i): Std.string(i);
			case TFloat(digits): float(digits);
			case TString(s): quote(s);
			case TBool(b): b ? "true" : "false";
			case TNull: "null";
			case TThis | TSuper: '{"type":"this"}';
		});
	}

	/** A reference is checked only where it is used as one of its type. **/
	function writeCast(e:TypedExpr, value:TypedExpr):Void {
		final from:Erased = types.erase(value.t);
		final to:Erased = types.erase(e.t);
		if (from != to && to.isScalar())
			return wrap('{"type":"cast"${out.at(e.pos)},"value_type":$to,"value":', value, "}");
		if (from != to && from.isClass() && to.isClass())
			types.noteCast(value.t, e.t);
		write(value);
	}

	function enumOf(type:Type):String {
		return switch Context.follow(type) {
			case TFun(_, result): enumOf(result);
			case TEnum(e, _): e.toString();
			case _: "";
		}
	}

	static function one(e:TypedExpr):TypedExpr
		return {expr: TConst(TInt(1)), t: e.t, pos: e.pos};

	function isArray(object:TypedExpr):Bool
		return types.erase(object.t) == ARRAY;

	function writeAssignment(e:TypedExpr, target:TypedExpr, value:TypedExpr):Void {
		switch Calls.bare(target).expr {
			case TArray(object, index) if (!isArray(object)):
				calls.writeSupport(e, "setIndex", [object, Calls.bare(index), value]);
			case TField(object, FInstance(c, _, field)) if (field.toString() == "length" && c.toString() == "Array"):
				calls.writeSupport(e, "setLength", [object, value]);
			case _:
				wrap('{"type":"assign","target":', target, ',"value":');
				wrap("", value, "}");
		}
	}

	function writeUpdate(e:TypedExpr, op:Binop, target:TypedExpr, value:TypedExpr, postfix:Bool):Void {
		text.add('{"type":"update"${postfix ? ',"yields_old":true' : ""},"target":');
		switch Calls.bare(target).expr {
			// The element of what may be no array is a property of a reference to it.
			case TArray(object, index) if (!isArray(object)):
				text.add('{"type":"property","name":"value","object":');
				calls.writeSupport(e, "referTo", [object, Calls.bare(index)]);
				text.add("}");
			case _:
				write(target);
		}
		text.add(',"value":');
		writeBinary({expr: TBinop(op, target, value), t: target.t, pos: e.pos}, op, null, value);
		text.add("}");
	}

	/** A `left` of null is the old value of what is being updated. **/
	function writeBinary(e:TypedExpr, op:Binop, left:Null<TypedExpr>, right:TypedExpr):Void {
		final name:String = switch op {
			case OpAdd: "add";
			case OpSub: "sub";
			case OpMult: "mul";
			case OpDiv: "div";
			case OpMod: "rem";
			case OpAnd: "bit_and";
			case OpOr: "bit_or";
			case OpXor: "bit_xor";
			case OpShl: "shl";
			case OpShr: "shr";
			case OpUShr: "ushr";
			case OpEq: "eq";
			case OpNotEq: "ne";
			case OpLt: "lt";
			case OpLte: "le";
			case OpGt: "gt";
			case OpGte: "ge";
			case OpBoolAnd: "and";
			case OpBoolOr: "or";
			case _: Context.error("Tenon has no such operator", e.pos);
		}
		text.add('{"type":"binary","operator":"$name"');
		var type:Erased = ANY;
		switch op {
			case OpAdd | OpSub | OpMult | OpMod | OpDiv:
				type = op.match(OpDiv) ? F64 : types.erase(e.t, false);
				if (type == I32 && guesses.isLoose(e))
					type = ANY;
				text.add(',"value_type":$type${op.match(OpMod) ? out.at(e.pos) : ""}');
			case OpLt | OpLte | OpGt | OpGte if (types.erase(left.t) == STRING && types.erase(right.t) == STRING):
				text.add(',"right":0,"left":');
				calls.writeSupport(e, "compareStrings", [left, right]);
				text.add("}");
				return;
			case _:
		}
		text.add(',"left":');
		left == null ? text.add('{"type":"current"}') : writeOperand(left, type);
		text.add(',"right":');
		writeOperand(right, type);
		text.add("}");
	}

	function writeOperand(e:TypedExpr, type:Erased):Void
		type == STRING && types.erase(e.t) != STRING ? calls.writeSupport(e, "string", [e]) : write(e);

	/**
		Any value is thrown as it is. A catch of a haxe.Exception wraps one that is none, and a catch of
		anything else looks inside a ValueException.
	**/
	function writeTry(e:TypedExpr, body:TypedExpr, catches:Array<{v:TVar, expr:TypedExpr}>):Void {
		final thrown:String = '{"type":"variable","name":"thrown"}';
		wrap('{"type":"try"${out.at(e.pos)},"name":"thrown","body":', body, ',"handler":');
		for (each in catches) {
			final name:Null<String> = switch types.follow(each.v.t) {
				case TInst(c, _): c.toString();
				case TEnum(e, _): e.toString();
				case TAbstract(a, _): a.toString();
				case _: null;
			}
			final wraps:Bool = name == "haxe.Exception" || name == "haxe.ValueException";
			final value:String = isException(name) && !wraps ? thrown : '${Calls.support(wraps ? "wrap" : "unwrap", "")}[$thrown]}';
			text.add('{"type":"if","condition":');
			name == null || name == "haxe.Exception" ? text.add("true") : calls.writeTest(name, () -> text.add(value));
			wrap(',"then_branch":{"type":"block","statements":[{"type":"declare",${variable(each.v)},"value":$value},', each.expr, ']},"else_branch":');
		}
		text.add('{"type":"rethrow","value":$thrown}');
		for (_ in 0...catches.length + 1)
			text.add("}");
	}

	function isException(name:Null<String>):Bool {
		final c:Null<ClassType> = name == null ? null : types.classes[name];
		return name == "haxe.Exception" || (c != null && c.superClass != null && isException(c.superClass.t.toString()));
	}
}
#end
