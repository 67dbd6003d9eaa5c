#!/usr/bin/env bash
# Uses Haxe and typed-tree JSON through the binaries, as a user would.
set -uo pipefail

root=$PWD
source tools/expect.sh

conforms() {
  # shellcheck disable=SC2317 # expect calls it.
  /usr/bin/python3 -m jsonschema --instance "$1" "$root/sema/import/typed-tree.schema.json"
}

mkdir -p src/app
cat >Hello.hx <<'EOF'
class Hello {
	static function main() Sys.println("é " + Sys.args());
}
EOF
cat >src/app/Main.hx <<'EOF'
package app;
function main() Sys.println(#if loud "LOUD " + #end haxe.Resource.getString("note"));
EOF
cat >Fails.hx <<'EOF'
class Fails {
	static function check(n:Int) {
		if (n > 1) throw new haxe.Exception('$n is too many');
	}
	static function main() {
		try check(2) catch (e:Int) {}
	}
}
EOF
echo 'class Wrong { static function main() { var n:Int = "one"; } }' >Wrong.hx
echo 'extern class Gpu { static function draw():Void; } function main() Gpu.draw();' >Foreign.hx
printf 'a note' >note.txt
printf -- '-cp src\n-D loud\n--resource note.txt@note\n-main app.Main\n--js out.js\n' >build.hxml
printf '\xEF\xBB\xBFclass Windows {\r\n\tstatic function main() trace("é");\r\n}\r\n' >Windows.hx

# Running.
expect 0 'é [a,b c]' tenon run Hello.hx -- a 'b c'
expect 0 'Windows.hx:2: é' tenon-run Windows.hx
expect 0 'null' tenon run src/app/Main.hx
expect 0 'LOUD a note' tenon run build.hxml
expect 1 '' test -e out.js
expect 0 'Total       1027.62' tenon run "$root/examples/Spreadsheet.hx"

# Errors.
expect 70 'Fails.hx:3:14: error: Uncaught exception: 2 is too many [runtime]
  at Fails.check (Fails.hx:3:14)
  at Fails.main (Fails.hx:6:7)' tenon run Fails.hx
expect 65 'String should be Int' tenon run Wrong.hx
expect 65 'String should be Int' tenon check Wrong.hx
expect 0 '' tenon check Fails.hx
expect 65 'no implementation of the extern Gpu.draw' tenon compile Foreign.hx -o foreign.tir
expect 74 'apt install haxe' env PATH=/nowhere "$root/tools/tenon" run Hello.hx
expect 74 'cannot read Missing.hx' tenon run Missing.hx
expect 64 'cannot be compiled together' tenon compile Hello.hx Fails.hx

# IR: it is the same each time, names no temporary folder, and needs no haxe.
expect 0 '' tenon compile Hello.hx -o hello.tir
expect 0 '' tenon compile Hello.hx -o again.tir
expect 0 '' cmp hello.tir again.tir
expect 0 'é []' env PATH=/nowhere "$root/tools/tenon-run" hello.tir

# As a haxelib.
export HAXELIB_PATH=$PWD/haxelib
mkdir haxelib && cp -rL "$root/stdlib/haxe" library
expect 0 '' haxelib dev tenon library
expect 0 '' haxe -lib tenon -D tenon-output=out -main Hello
expect 0 '' tenon compile out/*.json -o again.tir
expect 0 'é []' tenon run again.tir

# Typed trees.
expect 0 '' conforms out/program.json
for file in "$root"/testdata/json/*.json; do
  expect 0 '' conforms "$file"
done
expect 0 'square 9' tenon run "$root"/testdata/json/Shapes*.json
expect 0 '55' tenon run --lang=json - <"$root/testdata/json/Fibonacci.json"
echo '{"type": "function_declaration", "name": "main", "body": {"type": "go"}}' >wrong.json
expect 65 'wrong.json: at $.body.type: unknown node "go"' tenon run wrong.json
expect 1 'is not valid' conforms wrong.json

finish
