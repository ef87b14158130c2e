/* Each gets its own name as argv[0], and returns the exit status. */
#ifndef PVARIUM_TOOLS_SUBCOMMANDS_H
#define PVARIUM_TOOLS_SUBCOMMANDS_H

int run_main(int argc, char **argv);
int scaling_main(int argc, char **argv);
int summary_main(int argc, char **argv);
int dump_main(int argc, char **argv);
int report_main(int argc, char **argv);
int diff_main(int argc, char **argv);
int export_main(int argc, char **argv);
int map_main(int argc, char **argv);
int jobs_main(int argc, char **argv);
int get_main(int argc, char **argv);
int set_main(int argc, char **argv);

#endif
