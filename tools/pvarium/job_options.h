/* The options that `run` and `dump` share. */
#ifndef PVARIUM_TOOLS_JOB_OPTIONS_H
#define PVARIUM_TOOLS_JOB_OPTIONS_H

#include <argp.h>

struct job_options {
    const char *output;
    char **settings;
    int setting_count;
};

/* A child parser whose input is a zeroed struct job_options. */
extern const struct argp job_options_parser;

/* Checks the options, exiting on a bad one, and puts them into the environment. */
void job_options_apply(const struct job_options *options, const char *default_output);

#endif
