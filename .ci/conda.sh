# Sourced by the scripts that install from conda-forge, into the folder in which `npm run test:live` looks.
cache="${ROUNDTABLE_SERVERS:-${XDG_CACHE_HOME:-$HOME/.cache}/agent-roundtable}"

# Takes a folder's name, the program that belongs there, and its package. What is already there is left alone.
install() {
  if [ ! -x "$cache/$1/bin/$2" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "micromamba is needed to install $2. Install it, or put $2 on PATH." >&2
      exit 1
    fi
    micromamba create --yes --quiet --prefix "$cache/$1" --channel conda-forge "$3" >&2
  fi
  echo "$cache/$1/bin/$2"
}
