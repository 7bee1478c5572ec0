#!/usr/bin/env bash
# Plays one shard of an event in each task of a Slurm job array, into FOLDER/shard-I.db.
# A task that is stopped keeps the games that it has played, and the next one goes on from them.
#SBATCH --job-name=tiaojia
#SBATCH --ntasks=1
set -euo pipefail

if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]*$ || -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
  echo "Usage: sbatch --array=1-SHARDS slurm.sh SHARDS FOLDER -event NAME -srand N RUN_FLAGS..." >&2
  exit 2
fi
# The count is an argument, since an array that repeats lost shards has fewer tasks.
shards=$1 folder=$2 shard=$SLURM_ARRAY_TASK_ID
shift 2

# SQLite needs a local disk, so only a closed database goes to the shared one.
mkdir -p "$folder"
scratch=$(mktemp -d)
result=$folder/shard-$shard.db
[[ ! -e $result ]] || cp "$result" "$scratch/shard.db"

# The arena's advice on how to resume would name the scratch file.
exec 3> >(trap '' TERM INT HUP && exec grep --line-buffered -vF "resume -db $scratch")
filter=$!
tiaojia-arena run -concurrency "${SLURM_CPUS_PER_TASK:-1}" "$@" \
  -shard "$shard/$shards" -db "$scratch/shard.db" >&3 3>&- &
arena=$!
trap 'kill "$arena" 2>/dev/null || true' TERM INT HUP
exec 3>&-
while true; do
  status=0
  wait "$arena" || status=$?
  kill -0 "$arena" 2>/dev/null || break # otherwise a signal cut the wait short
done
trap '' TERM INT HUP
wait "$filter" || true

if [[ -e $scratch/shard.db ]]; then
  # An arena that was killed leaves its last games in a -wal file. A merge makes one file of both.
  if ! { tiaojia-arena merge "$scratch/shard.db" -db "$scratch/closed.db" >/dev/null &&
    cp "$scratch/closed.db" "$result.part" && sync "$result.part" && mv "$result.part" "$result"; }; then
    echo "Shard $shard could not be brought back. It stays in $scratch on $HOSTNAME." >&2
    exit 1
  fi
  ((status == 0)) || echo "Submit --array=$shard with the same arguments: it goes on from $result." >&2
fi
rm -r "$scratch"
exit "$status"
