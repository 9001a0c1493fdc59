#!/bin/sh
# Installs Debian's Chromium, its headless shell, Firefox and WebKitGTK. Needs root.
set -eu

if command -v firefox-esr && command -v WebKitWebDriver && command -v xvfb-run &&
  command -v chromium && command -v chromium-headless-shell; then exit; fi

apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
  chromium chromium-headless-shell firefox-esr webkit2gtk-driver xvfb xauth >/dev/null
