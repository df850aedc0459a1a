"""A job in parts gives what it gives whole."""

import os
import random
import shutil
import subprocess
import unittest

from command import ENVIRONMENT, PATIENCE, PROGRAM, CommandTest

JOB = "section --starts starts.csv --threads 1"
STARTS = [(1, 0.3, 0.5, 20), (2, 0, 1, 3), (1, -0.3, 1, 150), (1, 0.3, 0.5, 30), (2, 1, 0, 9),
          (1, 0, 0.2, 5), (1, 0.1, -1, 40), (0.5, 0, 0, 1)]


def array_task(task, first, last):
    return {"SLURM_ARRAY_TASK_ID": str(task), "SLURM_ARRAY_TASK_MIN": str(first),
            "SLURM_ARRAY_TASK_MAX": str(last), "SLURM_ARRAY_TASK_COUNT": str(last - first + 1)}


class ShardTest(CommandTest):
    def setUp(self):
        super().setUp()
        for name in [name for name in ENVIRONMENT if name.startswith(("SLURM_", "OMPI_", "PMI_"))]:
            del ENVIRONMENT[name]
        (self.folder / "starts.csv").write_text(
            "energy,theta1,L1,crossings\n" + "".join("%s,%s,%s,%s\n" % row for row in STARTS))

    def outputs(self, atlas):
        self.pendulum(f"export {atlas} --energy 1 --size 300x200 -o map.png")
        return [self.pendulum(f"{command} {atlas}")[0]
                for command in ["export", "info", "info --trajectories"]
                ] + [(self.folder / "map.png").read_bytes()]

    def whole(self):
        self.pendulum(f"{JOB} -o whole.atlas")
        return self.outputs("whole.atlas")

    def test_any_order_gives_the_unsharded_result(self):
        whole, chance = self.whole(), random.Random(1)
        for count in [2, 3, 9]:
            for index in range(1, count + 1):
                self.pendulum(f"{JOB} --shard {index}/{count} -o {count}-{{shard}}.atlas")
            parts = [f"{count}-{index + 1}.atlas" for index in range(count)] * 2
            chance.shuffle(parts)
            self.pendulum(f"merge {' '.join(parts)} -o all-{count}.atlas")
            self.assertEqual(self.outputs(f"all-{count}.atlas"), whole)

        for index, status in [(3, 1), (1, 1), (2, 0)]:
            self.pendulum(f"merge 3-{index}.atlas -o stepwise.atlas", status=status)
            self.pendulum(f"{JOB} --shard {index}/3 -o shared.atlas")
        self.assertEqual(self.outputs("stepwise.atlas"), whole)
        self.assertEqual(self.outputs("shared.atlas"), whole)

    def test_tables_keep_the_numbers_of_the_job(self):
        rows = [row for index in [1, 2, 3] for row in self.rows(f"{JOB} --shard {index}/3")]
        self.assertEqual(sorted(rows, key=lambda row: row["trajectory"]), self.rows(JOB))
        self.assertEqual(self.rows(f"{JOB} --shard 9/9"), [])

    def test_missing_and_unfinished_shards_are_named(self):
        job = "section --energy 1 --start 0,0 --start 0,1"
        self.pendulum(f"{job} --crossings 5 --shard 1/7 -o 1.atlas")
        self.pendulum(f"{job} --crossings 5 --shard 4/7 -o 4.atlas")
        process = self.start(f"{job} --crossings 1e9 --shard 2/7 -o 2.atlas")
        self.wait_until(lambda: "2.atlas" in self.files()
                        and len(self.pendulum("info 2.atlas")[0].splitlines()) == 2)
        process.kill()
        _, messages = self.pendulum("merge 4.atlas 2.atlas 1.atlas -o all.atlas", status=1)
        self.assertIn("shards 3, 5-7 of 7 are missing", messages)
        self.assertIn("shard 2 of 7 is unfinished", messages)

    def test_auto_reads_the_launcher(self):
        for env, shard in [(array_task(1, 0, 2), "2/3"), (array_task(3, 1, 3), "3/3"),
                           ({"PMI_RANK": "0", "PMI_SIZE": "4"}, "1/4"),
                           ({"SLURM_PROCID": "1", "SLURM_STEP_NUM_TASKS": "2"}, "2/2"),
                           ({**array_task(2, 1, 3), "OMPI_COMM_WORLD_RANK": "1",
                             "OMPI_COMM_WORLD_SIZE": "2"}, "4/6")]:
            self.assertEqual(self.pendulum(f"{JOB} --shard auto", env=env),
                             self.pendulum(f"{JOB} --shard {shard}"))

    def test_part_of_an_array_is_refused(self):
        for job, output in [(JOB, "a[1]-{shard}.atlas"), (JOB, "{shard}.csv"),
                            ("field --of flip-time --size 16x16 --time 1", "{shard}.field")]:
            line = f"{job} --shard auto -o {output}"
            for task in [2, 5, 8]:
                self.pendulum(line, env=array_task(task, 1, 8))
            before = {name: (self.folder / name).read_bytes() for name in self.files()}
            for task in [3, 4]:
                _, messages = self.pendulum(line, status=2, env=array_task(task, 3, 4))
                self.assertRegex(messages, "makes 2 shards, but .* 8.*SLURM_ARRAY_TASK_ID/N")
            self.assertEqual({name: (self.folder / name).read_bytes() for name in self.files()},
                             before)
            self.pendulum(line, env=array_task(2, 1, 8))
            self.pendulum(f"{job} --shard 3/8 -o {output}", env=array_task(3, 3, 4))
        self.pendulum(f"{JOB} --mass2 2 --shard auto -o a[1]-{{shard}}.atlas",
                      env=array_task(2, 1, 2))

    def test_bad_shards_are_refused(self):
        for options, env, cause in [("--shard 0/2", {}, "from 1 to 2"),
                                    ("--shard 3/2", {}, "from 1 to 2"),
                                    ("--shard 2", {}, "I/N"),
                                    ("", {}, "no --shard"),
                                    ("--shard auto", {}, "neither"),
                                    ("--shard auto", array_task(3, 3, 3), "whole Slurm array"),
                                    ("--shard auto", {"PMI_RANK": "2", "PMI_SIZE": "2"}, "RANK")]:
            _, messages = self.pendulum(f"{JOB} {options} -o {{shard}}.atlas", status=2, env=env)
            self.assertIn(cause, messages)
        self.assertEqual(self.files(), ["starts.csv"])

    @unittest.skipUnless(shutil.which("mpirun") and "Open MPI" in subprocess.getoutput(
        "mpirun --version"), "needs Open MPI")
    def test_mpirun(self):
        root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
        subprocess.run(["mpirun", *root, "--oversubscribe", "-n", "3", PROGRAM, *JOB.split(),
                        "--shard", "auto", "-o", "{shard}.atlas"],
                       cwd=self.folder, env=ENVIRONMENT, check=True, timeout=PATIENCE)
        self.pendulum("merge 3.atlas 1.atlas 2.atlas -o all.atlas")
        self.assertEqual(self.outputs("all.atlas"), self.whole())


if __name__ == "__main__":
    unittest.main()
