#!/bin/sh
# Platforms mount a disk that belongs to root. So the image starts as root, hands the store to the
# server's user, and becomes that user. Started as anybody else, it only runs the command.
set -eu

if [ "$(id -u)" = 0 ]; then
	case "$WHIST_STORE" in
	*://*) ;;
	*)
		folder=$(dirname "$WHIST_STORE")
		mkdir -p "$folder"
		for file in "$folder" "$WHIST_STORE"*; do
			[ ! -e "$file" ] || chown --no-dereference 10001:10001 "$file"
		done
		;;
	esac
	export HOME=/nonexistent
	exec setpriv --reuid 10001 --regid 10001 --clear-groups --no-new-privs "$@"
fi
exec "$@"
