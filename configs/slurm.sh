#!/bin/sh
# Runs one sweep as a Slurm job array, a shard for each task. Change the figures below to suit, then:
#
#   sbatch configs/slurm.sh big.yaml                # any options of `killtime run` may follow
#   killtime merge results/big.shard-*-of-16.h5 -o results/big.h5
#
# If tasks run out of time or are killed, submit the same command again. Finished shards are left as they are,
# and the others go on where they stopped.
#
#SBATCH --job-name=killtime
#SBATCH --array=1-16
#SBATCH --cpus-per-task=8
#SBATCH --mem=2G
#SBATCH --time=08:00:00
#SBATCH --signal=B:TERM@60
#SBATCH --requeue
#SBATCH --output=killtime-%A-%a.log
set -eu

: "${SLURM_ARRAY_TASK_ID:?submit this script with sbatch}"
: "${1:?name the scenario file}"

# To submit only some of the tasks again, as with --array=3,7, set SHARDS to the size of the whole array.
shards=${SHARDS:-$SLURM_ARRAY_TASK_MAX}

# With exec, the warning signal that Slurm sends a minute before the time limit reaches Killtime itself.
exec "${KILLTIME:-killtime}" run "$@" \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" --threads "${SLURM_CPUS_PER_TASK:-1}"
