/* For `pvarium run mpiexec ...`: sees to it that the preload and the settings reach every rank. */
#ifndef PVARIUM_TOOLS_LAUNCHER_H
#define PVARIUM_TOOLS_LAUNCHER_H

/* Returns the command to run, which is `argv` unless that starts a launcher. The settings are in
 * the environment, and `provider` is the path of the library to preload. */
char **launcher_pass_settings(char **argv, const char *provider);

#endif
