#!/bin/sh
# Installs Debian's Firefox and WebKitGTK for `npm run test:firefox` and `npm run test:webkit`. Needs root.
set -eu

if command -v firefox-esr && command -v WebKitWebDriver && command -v xvfb-run; then exit; fi

apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
  firefox-esr webkit2gtk-driver xvfb xauth >/dev/null
