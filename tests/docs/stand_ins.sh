# shellcheck shell=bash
# What a page's commands get in place of the programs that would change this machine, and
# what the commands of pages.toml may call.

project=$PWD

# These tests are run by make, so only the target is looked up.
make() { command make --dry-run --directory "$project" "$@" >/dev/null; }

# Packages must be among those that `make test` installs.
sudo() {
  [[ "$1 $2" == "apt install" ]] || refuse sudo || return
  for package in "${@:3}"; do
    grep -Eq "^(build|test|python|tutorial) +$package " "$project/deploy/packages.txt" ||
      refuse "installing $package" || return
  done
}

refuse() {
  echo "$1 is not for these tests: give the reason in tests/docs/pages.toml" >&2
  return 1
}

docker() { refuse docker; }
helm() { refuse helm; }
kubectl() { refuse kubectl; }
systemctl() { refuse systemctl; }

# block PAGE WORDS: prints the page's first block that has these words, to be saved as a file.
block() {
  awk -v words="$2" '
    /^```/ { if (inside && index(text, words)) { printf "%s", text; found = 1; exit }
             inside = !inside; text = ""; next }
    { text = text $0 "\n" }
    END { exit !found }' "$project/$1"
}

# certify ADDRESS: writes cert.pem and key.pem.
certify() {
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem \
    -out cert.pem -subj "/CN=$1" -addext "subjectAltName=IP:$1"
}
