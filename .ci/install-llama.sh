#!/bin/sh
# Installs llama.cpp from conda-forge for `npm run test:live`, which looks in the same folder.
# With --ollama it installs Ollama too. What is already there is left alone.
set -eu

cache="${ROUNDTABLE_SERVERS:-${XDG_CACHE_HOME:-$HOME/.cache}/agent-roundtable}"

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

install llama llama-server 'llama.cpp=9222=cpu*'
if [ "${1:-}" = --ollama ]; then install ollama ollama 'ollama=0.24.0=cpu*'; fi
