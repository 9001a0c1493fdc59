#!/bin/sh
# Installs Mastra, and the newer Node that it needs, for `npm run test:live`.
set -eu
. "$(dirname "$0")/conda.sh"

install node node 'nodejs=24'
cd "$(dirname "$0")/../test/live/mastra"
npm ci --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error
