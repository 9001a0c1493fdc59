#!/bin/sh
# Installs Debian's nginx for `npm run test:live`, which starts it on loopback with a config of its own.
set -eu

if [ ! -x /usr/sbin/nginx ] || ! command -v openssl >/dev/null; then
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq >&2
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends nginx-light openssl >&2
fi
