# shellcheck shell=bash
# For the tests of the command line. It puts the tools on the path, and goes to an empty folder.

PATH=$PWD/tools:$PATH
cd "$TEST_TMPDIR" || exit 1
failures=0

# expect STATUS TEXT COMMAND...: standard output and error together hold TEXT.
expect() {
  local status=$1 text=$2 output actual
  shift 2
  output=$("$@" 2>&1)
  actual=$?
  if [[ $actual != "$status" || $output != *"$text"* ]]; then
    printf 'FAILED: %s\n  wanted %s and: %s\n  got %s and: %s\n' \
      "$*" "$status" "$text" "$actual" "${output:0:600}"
    failures=$((failures + 1))
  fi
}

finish() {
  exit $((failures > 0))
}
