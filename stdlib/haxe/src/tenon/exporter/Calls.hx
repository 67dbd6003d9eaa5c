package tenon.exporter;

#if macro
import haxe.macro.Context;
import haxe.macro.Type;
import tenon.exporter.Output.quote;
import tenon.exporter.Types.Erased;

/** Writes the expressions that name a member or a type: fields, calls, `new` and tests of type. **/
class Calls {
	final expressions:Expressions;
	final out:Output;
	final text:StringBuf;
	final types:Types;

	/** By the path of an extern function: the start of its node, or null if it has none. **/
	final primitives:Map<String, Null<String>> = [];

	public function new(expressions:Expressions, out:Output, types:Types) {
		this.expressions = expressions;
		this.out = out;
		this.types = types;
		text = out.text;
	}

	/** Without what only wraps it. **/
	public static function bare(e:TypedExpr):TypedExpr {
		return switch e.expr {
			case TParenthesis(inner) | TMeta(_, inner) | TCast(inner, null): bare(inner);
			case _: e;
		}
	}

	public static function nameOf(type:ModuleType):String {
		return switch type {
			case TClassDecl(c): c.toString();
			case TEnumDecl(e): e.toString();
			case TTypeDecl(t): t.toString();
			case TAbstract(a): a.toString();
		}
	}

	/** A call of a function of `tenon.Boot`, as far as its arguments. **/
	public static function support(name:String, at:String):String
		return '{"type":"call"$at,"callee":{"type":"static","class":"tenon.Boot","name":"$name"},"arguments":';

	public function writeSupport(e:TypedExpr, name:String, arguments:Array<TypedExpr>):Void
		expressions.list(support(name, out.at(e.pos)), arguments, "}");

	public function writeTypeValue(name:String):Void {
		if (types.isDefined(name) || types.enums.exists(name))
			types.need(name);
		text.add('${support("type", "")}[${quote(name)}]}');
	}

	public function writeMissing(e:TypedExpr, what:String):Void
		Context.fatalError('Tenon has no implementation of $what', e.pos);

	public function writeField(e:TypedExpr, object:TypedExpr, access:FieldAccess):Void {
		switch access {
			case FStatic(_.toString() => owner, field):
				if (owner == "tenon.natives.Tables")
					writeStatic(owner, field.toString());
				else if (types.isDefined(owner))
					writeStatic(types.need(owner), field.toString());
				else
					writeMissing(e, 'the extern $owner.$field');
			case FEnum(_.toString() => owner, variant):
				types.enums.exists(owner) ? writeStatic(types.need(owner), variant.name) : writeMissing(e, 'the extern $owner.${variant.name}');
			case FInstance(c, _, field) | FClosure({c: c}, field) if (types.named(c.toString()) != ANY):
				writeMember(c.toString(), field.toString(), object, object.expr.match(TConst(_)) ? "" : out.at(e.pos));
			case FInstance(_, _, field) | FClosure(_, field) | FAnon(field):
				writeProperty(e, object, field.toString());
			case FDynamic(name):
				writeProperty(e, object, name);
		}
	}

	function writeStatic(owner:String, name:String):Void
		text.add('{"type":"static","class":${quote(owner)},"name":${quote(name)}}');

	function writeMember(owner:String, name:String, object:TypedExpr, at:String):Void
		expressions.wrap('{"type":"member"$at,"class":${quote(owner)},"name":${quote(name)},"object":', object, "}");

	function writeProperty(e:TypedExpr, object:TypedExpr, name:String):Void
		expressions.wrap('{"type":"property"${out.at(e.pos)},"name":${quote(name)},"object":', object, "}");

	public function writeCall(e:TypedExpr, target:TypedExpr, arguments:Array<TypedExpr>):Void {
		final callee:TypedExpr = bare(target);
		// A callee that was cast need not take these arguments, so it is called as a value.
		final isCast:Bool = callee != target && !sameArity(callee.t, target.t);
		switch [isCast ? TBreak : callee.expr, arguments] {
			case [TConst(TSuper), _]:
				writeSuperCall(e, callee, "new", arguments);
			case [TField(object = {expr: TConst(TSuper)}, FInstance(_, _, field)), _]:
				writeSuperCall(e, object, field.toString(), arguments);
			case [TIdent("__is__"), [value, {expr: TConst(TString(kind))}]]:
				expressions.wrap('{"type":"is","value_type":${kind == "enum" ? ANY_ENUM : I64},"value":', value, "}");
			case [TIdent("__enum_index__"), [value]]:
				expressions.wrap('{"type":"variant_index","value":', value, "}");
			case [TField(_, FStatic(c, field)), [value, bare(_) => {expr: TTypeExpr(type)}]] if (c.toString() == "Std" && field.toString() == "isOfType"):
				writeTest(nameOf(type), () -> expressions.write(value));
			case [TField(_, FStatic(c, field)), _] if (!types.isDefined(c.toString()) && primitive(c.toString(), field) != null):
				expressions.list('${primitive(c.toString(), field)}${out.at(e.pos)},"arguments":', arguments, "}");
			case _:
				writePlainCall(e, target, arguments, isCast);
		}
	}

	function sameArity(a:Type, b:Type):Bool {
		return switch [types.follow(a), types.follow(b)] {
			case [TFun(first, _), TFun(second, _)]: first.length == second.length;
			case _: false;
		}
	}

	function writePlainCall(e:TypedExpr, callee:TypedExpr, arguments:Array<TypedExpr>, asValue:Bool):Void {
		// What gives nothing must seem to give null, where the types do not tell.
		var mayBeVoid:Bool = true;
		switch types.follow(callee.t) {
			case TFun(parameters, result):
				while (arguments.length < parameters.length)
					arguments.push({expr: TConst(TNull), t: e.t, pos: e.pos});
				mayBeVoid = result.match(TDynamic(_) | TMono(_)) && !bare(callee).expr.match(TField(_, FStatic(_, _)));
			case _:
		}
		final type:Erased = expressions.guesses.isLoose(e) ? ANY : types.erase(e.t);
		mayBeVoid = mayBeVoid && type == ANY;
		if (mayBeVoid)
			text.add(support("defined", "") + "[");
		text.add('{"type":"call"${out.at(e.pos)}${type.isScalar() ? ',"value_type":$type' : ""},"callee":');
		asValue ? expressions.list('{"type":"block","statements":', [callee], "}") : expressions.write(callee);
		expressions.list(',"arguments":', arguments, mayBeVoid ? "}]}" : "}");
	}

	function writeSuperCall(e:TypedExpr, object:TypedExpr, name:String, arguments:Array<TypedExpr>):Void {
		final base:String = switch Context.follow(object.t) {
			case TInst(c, _): c.toString();
			case _: "";
		}
		if (!types.isDefined(base))
			return writeMissing(e, 'the extern $base.$name');
		text.add('{"type":"call"${out.at(e.pos)},"is_direct":true,"callee":');
		writeMember(base, name, object, "");
		expressions.list(',"arguments":', arguments, "}");
	}

	function primitive(owner:String, ref:Ref<ClassField>):Null<String> {
		final path:String = '$owner.$ref';
		if (!primitives.exists(path)) {
			final field:ClassField = ref.get();
			final op:Null<String> = Expressions.argumentOf(field.meta, ":tenon.op");
			final native:Null<String> = Expressions.argumentOf(field.meta, ":tenon.native");
			primitives[path] = switch Context.follow(field.type) {
				case TFun(_, _) if (op != null): '{"type":"op","name":${quote(op)}';
				case TFun(parameters, result) if (native != null):
					final params:Array<Erased> = [for (each in parameters) types.erase(each.t)];
					'{"type":"native","name":${quote(native)},"params":[${params.join(",")}],"return_type":${types.erase(result)}';
				case _: null;
			}
		}
		return primitives[path];
	}

	public function writeNew(e:TypedExpr, name:String, arguments:Array<TypedExpr>):Void {
		if (name == "Array")
			text.add('{"type":"array","element":${types.elementOf(e.t)},"elements":[]}');
		else if (name == "String")
			expressions.write(arguments[0]);
		else if (types.isDefined(name))
			expressions.list('{"type":"new"${out.at(e.pos)},"class":${quote(types.need(name))},"arguments":', arguments, "}");
		else
			writeMissing(e, 'the extern class $name');
	}

	/** Whether a value is of the type with this name. **/
	public function writeTest(name:String, writeValue:() -> Void):Void {
		final type:Erased = types.named(name);
		text.add(type != ANY ? '{"type":"is","value_type":$type,"value":' : support("isOfType", "") + "[");
		writeValue();
		if (type == ANY) {
			text.add(",");
			writeTypeValue(name);
			text.add("]");
		}
		text.add("}");
	}

	public function writeCheckedCast(e:TypedExpr, value:TypedExpr, name:String):Void {
		final type:Erased = types.named(name);
		text.add('{"type":"cast"${out.at(e.pos)},"value_type":$type,"value":');
		// The typed tree's cast knows no interfaces, and would truncate a Float.
		if (type == ANY || type == I32) {
			expressions.wrap(support("checkedCast", "") + "[", value, ",");
			writeTypeValue(name);
			text.add("]}");
		} else {
			expressions.write(value);
		}
		text.add("}");
	}
}
#end
