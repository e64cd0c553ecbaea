#!/bin/sh
# A cluster of a login node and three compute nodes, each with its own network and host name, under real Slurm.
# Usage, as root: unshare --net --uts --mount --pid --fork --mount-proc --kill-child sh cluster.sh FOLDER
# Prints "ready", and lasts until its standard input closes. FOLDER/ssh then stands in for ssh.
set -eu
cd "$1"
hostname login
ip link set lo up
ip link add eth0 type bridge
ip address add 10.99.0.10/24 dev eth0
ip link set eth0 up
printf '127.0.0.1 localhost\n10.99.0.10 login\n' >hosts

for n in 1 2 3; do
  unshare --net --uts sh -c "hostname node$n && echo \$\$ >node$n.pid && exec sleep 3600" &
  until [ -s "node$n.pid" ]; do sleep 0.05; done
  ip link add "to$n" type veth peer name eth0 netns "$(cat "node$n.pid")"
  ip link set "to$n" master eth0 up
  nsenter -t "$(cat "node$n.pid")" -n sh -c "ip link set lo up && ip address add 10.99.0.$n/24 dev eth0 && ip link set eth0 up"
  echo "10.99.0.$n node$n" >>hosts
done
mount --bind hosts /etc/hosts

# Like ssh, it starts from an empty environment, and hands one string to a shell. FOLDER/NODE.setup changes a node.
cat >ssh <<END
#!/bin/sh
while case \$1 in -*) true ;; *) false ;; esac do shift; done
node=\$1
shift
exec env -i PATH=/usr/bin:/bin:/usr/sbin HOME="$PWD" OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 \\
  nsenter -t "\$(cat "$PWD/\$node.pid")" -n -u unshare --mount \\
  sh -c "[ ! -f '$PWD/\$node.setup' ] || . '$PWD/\$node.setup'; \$*"
END
chmod +x ssh

cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=login
SlurmUser=root
AuthInfo=socket=$PWD/munge.socket
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool-%n
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd-%n.pid
SlurmctldLogFile=$PWD/slurmctld.log
SlurmdLogFile=$PWD/slurmd-%n.log
ProctrackType=proctrack/linuxproc
SlurmdParameters=config_overrides
SelectType=select/cons_tres
MailProg=/bin/true
NodeName=node[1-3] CPUs=4
PartitionName=all Nodes=ALL Default=YES
END
export SLURM_CONF="$PWD/slurm.conf"
head -c 128 /dev/urandom >munge.key
munged --force --key-file="$PWD/munge.key" --socket="$PWD/munge.socket" --pid-file="$PWD/munge.pid" \
  --log-file="$PWD/munge.log" --seed-file="$PWD/munge.seed" 2>/dev/null
slurmctld
for n in 1 2 3; do nsenter -t "$(cat "node$n.pid")" -n -u slurmd -N "node$n"; done
timeout 60 sh -c 'until [ "$(sinfo -h -t idle -o %D)" = 3 ]; do sleep 0.2; done'

echo ready
cat >/dev/null
