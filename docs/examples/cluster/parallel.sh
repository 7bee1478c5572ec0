#!/usr/bin/env bash
# Plays an event's shards through GNU parallel, and merges them into FOLDER/results.db.
# HOSTS is parallel's --sshlogin: 4/node1,8/node2 over ssh, or : for this machine.
# The same command again plays only the games that are missing.
set -euo pipefail

if (($# < 4)) || [[ ! $2 =~ ^[1-9][0-9]*$ ]]; then
  echo "Usage: parallel.sh HOSTS SHARDS FOLDER -event NAME -srand N RUN_FLAGS..." >&2
  exit 2
fi
hosts=$1 shards=$2 folder=$3
shift 3

# Quoted once here, so that neither ssh nor parallel reads anything into the flags.
RUN_FLAGS=$(printf '%q ' "$@")
mkdir -p "$folder"
[[ -e $folder/command ]] || echo "$shards $RUN_FLAGS" >"$folder/command"
if [[ $(<"$folder/command") != "$shards $RUN_FLAGS" ]]; then
  echo "$folder holds the shards of another command; see $folder/command" >&2
  exit 2
fi

# Runs on a host. Its input is a shard's number and its games so far, and its output an archive of
# the database, so no disk need be shared.
# shellcheck disable=SC2317 # parallel calls it
play_shard() {
  local shards=$1 shard scratch name=shard
  scratch=$(mktemp -d -t "$RUN_ID.XXXXXX") || return
  read -r -d ' ' shard
  base64 -d >"$scratch/playing.db" || return
  # The arena would make a database of an empty file, and a refused run would seem to have begun.
  [[ -s $scratch/playing.db ]] || rm "$scratch/playing.db"
  eval "set -- $RUN_FLAGS"
  trap : TERM INT HUP # these stop the arena, and its games are still sent
  (
    echo "$BASHPID" >"$scratch/pid"
    exec tiaojia-arena run "$@" -shard "$shard/$shards" -db "$scratch/playing.db"
  ) >/dev/null 2>"$scratch/errors" || name=partial
  rm "$scratch/pid"
  sed "s/^/shard $shard: /" "$scratch/errors" >&2
  # An arena that was killed leaves its last games in a -wal file. A merge makes one file of both.
  [[ -s $scratch/playing.db ]] &&
    tiaojia-arena merge "$scratch/playing.db" -db "$scratch/$name-$shard.db" >/dev/null &&
    tar -czf - -C "$scratch" "$name-$shard.db"
  rm -r "$scratch"
}

# shellcheck disable=SC2317 # parallel calls it
stop_shards() {
  cat "${TMPDIR:-/tmp}/$RUN_ID".*/pid 2>/dev/null | xargs -r kill
}

RUN_ID=tiaojia-$$-$SRANDOM
export -f play_shard stop_shards
export RUN_FLAGS RUN_ID
# A host would else run these functions in its $SHELL, which may be another shell or not set.
export PARALLEL_SHELL=bash
shopt -s nullglob

keep_returned_shards() {
  local part
  for part in "$folder"/job-*.part; do
    cat "$part.err" >&2
    rm -rf "$folder/unpacked" && mkdir "$folder/unpacked"
    # The archive's checksum tells a whole database from one that was cut short on its way.
    if [[ -s $part ]] && tar -xzf - -C "$folder/unpacked" <"$part"; then
      mv "$folder"/unpacked/* "$folder"
    fi
    rm -r "$part"* "$folder/unpacked"
  done
  for part in "$folder"/shard-*.db; do rm -f "$folder/partial-${part##*-}"; done
}

list_lacking_shards() {
  for ((shard = 1; shard <= shards; ++shard)); do
    [[ ! -e $folder/shard-$shard.db ]] || continue
    printf '%d ' "$shard"
    [[ ! -e $folder/partial-$shard.db ]] || base64 -w0 "$folder/partial-$shard.db"
    echo
  done
}

keep_returned_shards # of a run that was killed
list_lacking_shards >"$folder/jobs"
# In a session of its own, since a signal for the script would make it drop the games on their way.
setsid parallel --sshlogin "$hosts" --workdir . --env play_shard --env RUN_FLAGS --env RUN_ID \
  --pipe -N1 --termseq CONT,60000,KILL,25 --results "$folder/job-{#}.part" \
  play_shard "$shards" <"$folder/jobs" >/dev/null &
player=$!
trap : TERM INT HUP
wait "$player" || true
trap '' TERM INT HUP
# If it still runs, a signal cut the wait short. It then starts no more jobs, and by --termseq
# leaves the others a minute, while their arenas are stopped through connections of their own.
kill "$player" 2>/dev/null || true
while kill -0 "$player" 2>/dev/null; do
  parallel --sshlogin "$hosts" --nonall --env stop_shards --env RUN_ID stop_shards || true
  sleep 0.5
done
rm "$folder/jobs"
keep_returned_shards

finished=("$folder"/shard-*.db) partial=("$folder"/partial-*.db)
if ((${#finished[@]})); then
  tiaojia-arena merge "${finished[@]}" -db "$folder/results.db"
  tiaojia-arena list -db "$folder/results.db"
elif ((${#partial[@]} == 0)); then
  # Nothing was played, so the flags may still be mended.
  rm "$folder/command"
fi
if ((${#finished[@]} < shards)); then
  echo "Not every shard finished. The same command plays the rest." >&2
  exit 1
fi
