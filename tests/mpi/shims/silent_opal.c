/* Ahead of the provider: an Open MPI that no longer logs its choice of btl. */
void opal_output_verbose(int level, int stream, const char *format, ...)
{
    (void)level, (void)stream, (void)format;
}

int opal_output_get_verbosity(int stream)
{
    (void)stream;
    return -1;
}
