#include "lint/base/platform.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sched.h>

#include <filesystem>

#include "lint/base/thread.h"
#include "tests/support/scratch.h"

namespace spacklint::platform {
namespace {

TEST(Quota, IsTheLeastAlongTheGroupsPathRoundedUp) {
  const test::Scratch root;
  root.write("proc/self/cgroup", "0::/slurm/job_7/step_0\n");
  root.write("sys/fs/cgroup/slurm/job_7/step_0/cpu.max", "max 100000\n");
  EXPECT_EQ(quota_in_cores(root.path()), std::nullopt);
  root.write("sys/fs/cgroup/slurm/cpu.max", "1600000 100000\n");
  root.write("sys/fs/cgroup/slurm/job_7/cpu.max", "250000 100000\n");
  root.write("sys/fs/cgroup/slurm/job_8/cpu.max", "100000 100000\n");
  EXPECT_EQ(quota_in_cores(root.path()), 3U);
}

TEST(Quota, IsReadFromTheCpuControllerOfVersion1) {
  const test::Scratch root;
  root.write("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/abc\n0::/\n");
  root.write("sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "100000\n");
  root.write("sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "50000\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(quota_in_cores(root.path()), std::nullopt);
  // A container sees its own group at the top.
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "200000\n");
  EXPECT_EQ(quota_in_cores(root.path()), 4U);
}

TEST(Quota, IsAbsentWithoutCgroups) {
  EXPECT_EQ(quota_in_cores(test::Scratch().path()), std::nullopt);
}

TEST(Cores, FollowAffinity) {
  Task<unsigned> pinned([] {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(::sched_getcpu(), &one);
    return ::sched_setaffinity(0, sizeof(one), &one) == 0 ? assigned_cores() : 0;
  });
  EXPECT_EQ(pinned.take(), 1U);
}

TEST(Certificates, AreFoundWhereEachDistributionKeepsThem) {
  EXPECT_EQ(system_certificates(test::Scratch().path()), "");
  for (const char* bundle : {"etc/ssl/certs/ca-certificates.crt", "etc/pki/tls/certs/ca-bundle.crt",
                             "etc/ssl/ca-bundle.pem"}) {
    const test::Scratch root;
    root.write(bundle, "");
    EXPECT_THAT(system_certificates(root.path()), testing::EndsWith(bundle));
  }
}

TEST(OpeningWithoutLinks, NeverFollowsOne) {
  const test::Scratch work;
  work.write("real/file", "");
  std::filesystem::create_directory_symlink("real", work.path("linked"));
  EXPECT_FALSE(open_without_links(AT_FDCWD, work.path("linked/file").c_str(), O_RDONLY));
}

}  // namespace
}  // namespace spacklint::platform
