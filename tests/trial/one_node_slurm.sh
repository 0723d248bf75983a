#!/bin/sh
# one_node_slurm.sh FOLDER CONTROLLER_PORT NODE_PORT
#
# Runs munge and a Slurm of one node, on loopback only, with all their files in FOLDER. Prints
# "ready" once jobs can run, and stays until it is killed. Clients need SLURM_CONF=FOLDER/slurm.conf.
set -eu
folder=$1
PATH=$PATH:/usr/sbin
for program in munged slurmctld slurmd sbatch; do
  command -v "$program" >/dev/null || { echo "unavailable: $program is not installed"; exit 1; }
done
# Slurm listens either on every address, or on the one that the host's name has.
host=$(uname -n)
address=$(getent ahostsv4 "$host" | sed -n '1s/ .*//p')
case $address in
  127.*) ;;
  *) echo "unavailable: $host is not a name for loopback"; exit 1 ;;
esac

mkdir -p "$folder/state" "$folder/spool"
(umask 077 && head -c 128 /dev/urandom >"$folder/munge.key")
export SLURM_CONF="$folder/slurm.conf"
cat >"$SLURM_CONF" <<END
ClusterName=trial
SlurmctldHost=${host%%.*}($address)
SlurmctldPort=$2
SlurmdPort=$3
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthType=auth/munge
AuthInfo=socket=$folder/munge.socket
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
SlurmctldLogFile=$folder/slurmctld.log
SlurmdLogFile=$folder/slurmd.log
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
KillWait=3
NodeName=node NodeAddr=$address CPUs=2
PartitionName=trials Nodes=node Default=YES State=UP
END

munged --foreground --force --socket="$folder/munge.socket" --key-file="$folder/munge.key" \
  --pid-file="$folder/munged.pid" --seed-file="$folder/munged.seed" --origin=127.0.0.1 \
  >"$folder/munged.log" 2>&1 &
until [ -S "$folder/munge.socket" ]; do sleep 0.1; done
slurmctld -D -i >/dev/null 2>&1 &
slurmd -D -N node >/dev/null 2>&1 &
until [ "$(sinfo --noheader --format=%t 2>/dev/null)" = idle ]; do sleep 0.2; done
echo ready
wait
