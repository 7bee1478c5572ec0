#!/usr/bin/env bash
# Plays one shard of an event in each task of a Slurm job array, into FOLDER/shard-I.db.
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

# SQLite needs a local disk, so only a finished database goes to the shared one.
mkdir -p "$folder"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
result=$folder/shard-$shard.db
[[ ! -e $result ]] || cp "$result" "$scratch/shard.db"

tiaojia-arena run -concurrency "${SLURM_CPUS_PER_TASK:-1}" "$@" \
  -shard "$shard/$shards" -db "$scratch/shard.db"
cp "$scratch/shard.db" "$result.part"
mv "$result.part" "$result"
