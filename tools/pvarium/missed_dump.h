/* Says once why `pvarium run` leaves no dump, where the library cannot. */
#ifndef PVARIUM_TOOLS_MISSED_DUMP_H
#define PVARIUM_TOOLS_MISSED_DUMP_H

/* Just before this process becomes the program. */
void missed_dump_explain(const char *program);

#endif
