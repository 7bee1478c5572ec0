#!/usr/bin/env bash
# Plays an event's shards through GNU parallel, and merges them into FOLDER/results.db.
# HOSTS is parallel's --sshlogin: 4/node1,8/node2 over ssh, or : for this machine.
# The same command again plays only the shards that were lost.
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

# Runs on a host. The database comes back on standard output, so no disk need be shared.
# shellcheck disable=SC2317 # parallel calls it
play_shard() {
  local shard=$1 scratch status=0
  scratch=$(mktemp -d) || return
  eval "set -- $RUN_FLAGS"
  tiaojia-arena run "$@" -shard "$shard" -db "$scratch/shard.db" >/dev/null &&
    cat "$scratch/shard.db" || status=$?
  rm -r "$scratch"
  return "$status"
}
export -f play_shard
export RUN_FLAGS

# Only the job log can tell a whole database from one that was cut short on its way.
keep_finished_shards() {
  local log=$folder/jobs.log status signal command shard
  [[ -e $log ]] || return 0
  while IFS=$'\t' read -r _ _ _ _ _ _ status signal command; do
    [[ $command =~ ([0-9]+)/ ]] || continue
    shard=$folder/shard-${BASH_REMATCH[1]}
    sed "s/^/shard ${BASH_REMATCH[1]}: /" "$shard.part.err" >&2
    [[ $status != 0 || $signal != 0 || -e $shard.db ]] || mv "$shard.part" "$shard.db"
  done <"$log"
  rm -f "$log" "$folder"/shard-*.part*
}

list_lacking_shards() {
  for ((shard = 1; shard <= shards; ++shard)); do
    [[ -e $folder/shard-$shard.db ]] || echo "$shard"
  done
}

keep_finished_shards # of a run that was interrupted
status=0
list_lacking_shards |
  parallel --sshlogin "$hosts" --workdir . --env play_shard --env RUN_FLAGS \
    --joblog "$folder/jobs.log" --results "$folder/shard-{}.part" \
    play_shard "{}/$shards" >/dev/null || status=1
keep_finished_shards

shopt -s nullglob
finished=("$folder"/shard-*.db)
if ((${#finished[@]})); then
  tiaojia-arena merge "${finished[@]}" -db "$folder/results.db"
  tiaojia-arena list -db "$folder/results.db"
else
  # Nothing was played, so the flags may still be mended.
  rm "$folder/command"
fi
((status == 0)) || echo "Not every shard finished. The same command plays the rest." >&2
exit "$status"
