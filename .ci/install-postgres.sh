#!/bin/sh
# Installs Debian's PostgreSQL and PgBouncer for `npm run test:live`, which starts a cluster of its own on loopback.
set -eu

if ! ls /usr/lib/postgresql/*/bin/initdb /usr/sbin/pgbouncer >/dev/null 2>&1; then
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq >&2
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends postgresql pgbouncer >&2
fi
ls -d /usr/lib/postgresql/*/bin
