#!/bin/sh
# Installs llama.cpp for `npm run test:live`. With --ollama it installs Ollama too.
set -eu
. "$(dirname "$0")/conda.sh"

install llama llama-server 'llama.cpp=9222=cpu*'
if [ "${1:-}" = --ollama ]; then install ollama ollama 'ollama=0.24.0=cpu*'; fi
