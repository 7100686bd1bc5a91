// spawn_cases PROGRAM INPUT...: the least that any judge must do.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

int main(int argc, char **argv) {
    char *command[] = {argv[1], 0}, *environment[] = {0};
    for (int i = 2; i < argc; i++) {
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, 0, argv[i], O_RDONLY, 0);
        posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", O_WRONLY, 0);
        pid_t child;
        int status;
        if (posix_spawn(&child, argv[1], &actions, 0, command, environment)) return 1;
        if (waitpid(child, &status, 0) < 0 || status) return 1;
        posix_spawn_file_actions_destroy(&actions);
    }
}
