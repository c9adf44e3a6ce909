/** Generated from the server's OpenAPI document by `npm run api`. */
export interface paths {
    "/workspace": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Workspace */
        get: operations["get_workspace"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Me */
        get: operations["get_me"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change Profile */
        patch: operations["change_profile"];
        trace?: never;
    };
    "/me/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Change Password */
        put: operations["change_password"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/me/sign-in-links": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create Sign In Link */
        post: operations["create_sign_in_link"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/me/phone-links": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create Phone Link */
        post: operations["create_phone_link"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/me/token": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Current Token */
        get: operations["get_current_token"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Tokens */
        get: operations["list_tokens"];
        put?: never;
        /** Create Token */
        post: operations["create_token"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tokens/{token_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke Token */
        delete: operations["revoke_token"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/members": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Members */
        get: operations["list_members"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/invites": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create Invite */
        post: operations["create_invite"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/workspaces": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create Workspace */
        post: operations["create_workspace"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/members/{member_id}/password-reset": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create Password Reset */
        post: operations["create_password_reset"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/members/{member_id}/deactivate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Deactivate Member */
        post: operations["deactivate_member"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/members/{member_id}/reactivate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Reactivate Member */
        post: operations["reactivate_member"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Audit */
        get: operations["list_audit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/server": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Server */
        get: operations["get_server"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sign-in": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Sign In */
        post: operations["sign_in"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sign-in/link/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Preview Link */
        post: operations["preview_link"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sign-in/link": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Sign In By Link */
        post: operations["sign_in_by_link"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/join": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Join */
        post: operations["join"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sign-in/terminal": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Begin Terminal Sign In */
        post: operations["begin_terminal_sign_in"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sign-in/terminal/confirm": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Confirm Terminal Sign In */
        post: operations["confirm_terminal_sign_in"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sign-in/terminal/poll": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Poll Terminal Sign In */
        post: operations["poll_terminal_sign_in"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sign-out": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Sign Out */
        post: operations["sign_out"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sso": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Sso */
        get: operations["get_sso"];
        /** Set Up Sso */
        put: operations["set_up_sso"];
        post?: never;
        /** Remove Sso */
        delete: operations["remove_sso"];
        options?: never;
        head?: never;
        /** Change Sso */
        patch: operations["change_sso"];
        trace?: never;
    };
    "/me/sso": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Link Sso Account */
        post: operations["link_sso_account"];
        /** Unlink Sso Account */
        delete: operations["unlink_sso_account"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sso/start": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Start Sso */
        post: operations["start_sso"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sso/finish": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Finish Sso */
        post: operations["finish_sso"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sso/join": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Join By Sso */
        post: operations["join_by_sso"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/agents": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Agents */
        get: operations["list_agents"];
        put?: never;
        /** Create Agent */
        post: operations["create_agent"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/agents/{agent_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Agent */
        get: operations["get_agent"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change Agent */
        patch: operations["change_agent"];
        trace?: never;
    };
    "/agents/{agent_id}/extensions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Extensions */
        get: operations["list_extensions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/agents/{agent_id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Resume Agent */
        post: operations["resume_agent"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/machines": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Machines */
        get: operations["list_machines"];
        put?: never;
        /** Register Machine */
        post: operations["register_machine"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/machines/{machine_id}/token": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Replace Machine Token */
        post: operations["replace_machine_token"];
        /** Revoke Machine Token */
        delete: operations["revoke_machine_token"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Projects */
        get: operations["list_projects"];
        put?: never;
        /** Register Project */
        post: operations["register_project"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project_id}/allowed": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Allowed */
        get: operations["list_allowed"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project_id}/allowed/{allowance_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Withdraw Allowance */
        delete: operations["withdraw_allowance"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Conversations */
        get: operations["list_conversations"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/channels": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create Channel */
        post: operations["create_channel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/dms": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Open Dm */
        post: operations["open_dm"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Conversation */
        get: operations["get_conversation"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change Channel */
        patch: operations["change_channel"];
        trace?: never;
    };
    "/conversations/{conversation_id}/members": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Conversation Members */
        get: operations["list_conversation_members"];
        put?: never;
        /** Add Member */
        post: operations["add_member"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation_id}/read": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Mark Read */
        put: operations["mark_read"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation_id}/members/{member_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Remove Member */
        delete: operations["remove_member"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation_id}/messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Messages */
        get: operations["list_messages"];
        put?: never;
        /** Send Message */
        post: operations["send_message"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/messages/{message_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Message */
        get: operations["get_message"];
        put?: never;
        post?: never;
        /** Delete Message */
        delete: operations["delete_message"];
        options?: never;
        head?: never;
        /** Edit Message */
        patch: operations["edit_message"];
        trace?: never;
    };
    "/messages/{message_id}/thread": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Open Thread */
        post: operations["open_thread"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/messages/{message_id}/reactions/{emoji}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Add Reaction */
        put: operations["add_reaction"];
        post?: never;
        /** Remove Reaction */
        delete: operations["remove_reaction"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/files/{file_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download File */
        get: operations["download_file"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Upload File */
        post: operations["upload_file"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation_id}/collaborators": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Grants */
        get: operations["list_grants"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation_id}/collaborators/{member_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Share */
        put: operations["share"];
        post?: never;
        /** Unshare */
        delete: operations["unshare"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/grants/{grant_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** End Grant */
        delete: operations["end_grant"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/inbox/done": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Mark All Done */
        post: operations["mark_all_done"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/inbox/{entry_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Mark Entry */
        patch: operations["mark_entry"];
        trace?: never;
    };
    "/threads": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Threads */
        get: operations["list_threads"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation_id}/following": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Follow Thread */
        put: operations["follow_thread"];
        post?: never;
        /** Unfollow Thread */
        delete: operations["unfollow_thread"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Search */
        get: operations["search"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/runs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Runs */
        get: operations["list_runs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/runs/{run_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Run */
        get: operations["get_run"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/runs/{run_id}/transcript": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Transcript */
        get: operations["get_transcript"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/approvals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Approvals */
        get: operations["list_approvals"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/approvals/{approval_id}/answer": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Answer Approval */
        post: operations["answer_approval"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/runs/{run_id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Cancel Run */
        post: operations["cancel_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/runs/{run_id}/chain": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Chain */
        get: operations["get_chain"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/runs/{run_id}/chain/continue": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Continue Chain */
        post: operations["continue_chain"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation_id}/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Preview Message */
        post: operations["preview_message"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/messages/{message_id}/delivery": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Inspect Delivery */
        get: operations["inspect_delivery"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation_id}/eligibility": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Eligibility */
        get: operations["list_eligibility"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/messages/{message_id}/eligibility": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Message Eligibility */
        get: operations["message_eligibility"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/messages/{message_id}/grants": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Message Grants */
        get: operations["message_grants"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation_id}/mention-candidates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Mention Candidates */
        get: operations["list_mention_candidates"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation_id}/quotes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Share Quotes */
        post: operations["share_quotes"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/messages/{message_id}/quotes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Quotes Of */
        get: operations["list_quotes_of"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/messages/{message_id}/wakes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Run By Hand */
        post: operations["run_by_hand"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/messages/{message_id}/answer": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send As Answer */
        post: operations["send_as_answer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/agents/{agent_id}/sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Sessions */
        get: operations["list_sessions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation_id}/sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Start Session */
        post: operations["start_session"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sessions/{session_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Session */
        get: operations["get_session"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change Session */
        patch: operations["change_session"];
        trace?: never;
    };
    "/sessions/{session_id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Resume Session */
        post: operations["resume_session"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sessions/{session_id}/fork": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Fork Session */
        post: operations["fork_session"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sessions/{session_id}/handover": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Hand Over Session */
        get: operations["hand_over_session"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/runs/{run_id}/subagents": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Subagents */
        get: operations["list_subagents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/runs/{run_id}/subagents/{subagent_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Subagent */
        get: operations["get_subagent"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project_id}/terminal-sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Terminal Sessions */
        get: operations["list_terminal_sessions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project_id}/terminal-sessions/{engine}/{key}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read Terminal Session */
        get: operations["read_terminal_session"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project_id}/memory": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read Memory */
        get: operations["read_memory"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project_id}/memory/entries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Add Memory Entry */
        post: operations["add_memory_entry"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project_id}/memory/entries/{entry_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Correct Memory Entry */
        put: operations["correct_memory_entry"];
        post?: never;
        /** Forget Memory Entry */
        delete: operations["forget_memory_entry"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project_id}/memory/entries/{entry_id}/sources": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Memory Sources */
        get: operations["list_memory_sources"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project_id}/memory/files/{file_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read Memory File */
        get: operations["read_memory_file"];
        /** Replace Memory File */
        put: operations["replace_memory_file"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project_id}/memory/files/{file_id}/versions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Memory Versions */
        get: operations["list_memory_versions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project_id}/memory/files/{file_id}/versions/{number}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read Memory Version */
        get: operations["read_memory_version"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project_id}/memory/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Restore Memory */
        post: operations["restore_memory"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project_id}/memory/loss": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Discard Lost Memory */
        delete: operations["discard_lost_memory"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project_id}/digests": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Start Digest */
        post: operations["start_digest"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation_id}/tasks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Tasks */
        get: operations["list_tasks"];
        put?: never;
        /** Create Task */
        post: operations["create_task"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Find Tasks */
        get: operations["find_tasks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Task */
        get: operations["get_task"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change Task */
        patch: operations["change_task"];
        trace?: never;
    };
    "/tasks/{task_id}/claim": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Claim Task */
        post: operations["claim_task"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task_id}/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get History */
        get: operations["get_history"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task_id}/checkpoints": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Add Checkpoint */
        post: operations["add_checkpoint"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task_id}/artifacts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Add Artifact */
        post: operations["add_artifact"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task_id}/announcements": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make Announcement */
        post: operations["make_announcement"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task_id}/output": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change Output */
        patch: operations["change_output"];
        trace?: never;
    };
    "/tasks/{task_id}/notifications": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Set Notifications */
        put: operations["set_notifications"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task_id}/watchers/{member_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Watch Task */
        put: operations["watch_task"];
        post?: never;
        /** Unwatch Task */
        delete: operations["unwatch_task"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation_id}/targets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Targets */
        get: operations["list_targets"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation_id}/targets/{agent_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Set Target */
        put: operations["set_target"];
        post?: never;
        /** Clear Target */
        delete: operations["clear_target"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation_id}/focus": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Set Focus */
        put: operations["set_focus"];
        post?: never;
        /** Clear Focus */
        delete: operations["clear_focus"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task_id}/branches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Branches */
        get: operations["list_branches"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/branches/{branch_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Branch */
        get: operations["get_branch"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/branches/{branch_id}/diff": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Diff */
        get: operations["get_diff"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/branches/{branch_id}/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Check */
        get: operations["get_check"];
        put?: never;
        /** Run Check */
        post: operations["run_check"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/branches/{branch_id}/merge": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Merge Branch */
        post: operations["merge_branch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/branches/{branch_id}/push": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Push Branch */
        post: operations["push_branch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/branches/{branch_id}/resolve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Resolve Branch */
        post: operations["resolve_branch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/branches/{branch_id}/discard": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Discard Branch */
        post: operations["discard_branch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project_id}/forge": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Forge */
        get: operations["get_forge"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change Forge */
        patch: operations["change_forge"];
        trace?: never;
    };
    "/branches/{branch_id}/pull": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change Pull */
        patch: operations["change_pull"];
        trace?: never;
    };
    "/conversations/{conversation_id}/imports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Import Task */
        post: operations["import_task"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task_id}/withheld": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Withheld */
        get: operations["list_withheld"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/messages/{message_id}/release": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Release Text */
        post: operations["release_text"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/messages/{message_id}/sealed-reading": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Read Under Seal */
        post: operations["read_under_seal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task_id}/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Task Preview */
        get: operations["get_task_preview"];
        put?: never;
        /** Start Task Preview */
        post: operations["start_task_preview"];
        /** Stop Task Preview */
        delete: operations["stop_task_preview"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task_id}/preview/links": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Link To Task Preview */
        post: operations["link_to_task_preview"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project_id}/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Project Preview */
        get: operations["get_project_preview"];
        put?: never;
        /** Start Project Preview */
        post: operations["start_project_preview"];
        /** Stop Project Preview */
        delete: operations["stop_project_preview"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project_id}/preview/links": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Link To Project Preview */
        post: operations["link_to_project_preview"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation_id}/reviews": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Start Review */
        post: operations["start_review"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task_id}/review-requests": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Request Review */
        post: operations["request_review"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task_id}/reviews": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Review Task */
        post: operations["review_task"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/schedules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Schedules */
        get: operations["list_schedules"];
        put?: never;
        /** Create Schedule */
        post: operations["create_schedule"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/schedules/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Preview Times */
        post: operations["preview_times"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/schedules/{schedule_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Schedule */
        get: operations["get_schedule"];
        put?: never;
        post?: never;
        /** Cancel Schedule */
        delete: operations["cancel_schedule"];
        options?: never;
        head?: never;
        /** Change Schedule */
        patch: operations["change_schedule"];
        trace?: never;
    };
    "/schedules/{schedule_id}/run": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Run Schedule */
        post: operations["run_schedule"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/schedules/{schedule_id}/firings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Firings */
        get: operations["list_firings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/hooks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Hooks */
        get: operations["list_hooks"];
        put?: never;
        /** Create Hook */
        post: operations["create_hook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/hooks/{hook_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Hook */
        get: operations["get_hook"];
        put?: never;
        post?: never;
        /** Cancel Hook */
        delete: operations["cancel_hook"];
        options?: never;
        head?: never;
        /** Change Hook */
        patch: operations["change_hook"];
        trace?: never;
    };
    "/hooks/{hook_id}/rotate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Rotate Hook */
        post: operations["rotate_hook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/hooks/{hook_id}/deliveries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Hook Deliveries */
        get: operations["list_hook_deliveries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/hooks/{hook_id}/deliveries/{hook_delivery_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Hook Delivery */
        get: operations["get_hook_delivery"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/hooks/{hook_id}/deliveries/{hook_delivery_id}/replay": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Replay Hook Delivery */
        post: operations["replay_hook_delivery"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/deliver/{secret}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Deliver To Hook
         * @description A hook's URL. It takes any JSON, form or text, and no token.
         */
        post: operations["deliver_to_hook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/usage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Usage */
        get: operations["get_usage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/prices": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Prices */
        get: operations["list_prices"];
        /** Set Price */
        put: operations["set_price"];
        post?: never;
        /** Clear Price */
        delete: operations["clear_price"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/overview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Overview */
        get: operations["get_overview"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation_id}/report": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Report On Channel */
        get: operations["report_on_channel"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project_id}/report": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Report On Project */
        get: operations["report_on_project"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task_id}/report": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Report On Task */
        get: operations["report_on_task"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Subscriptions */
        get: operations["list_subscriptions"];
        put?: never;
        /** Subscribe */
        post: operations["subscribe"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reports/{subscription_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Unsubscribe */
        delete: operations["unsubscribe"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/today": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Today */
        get: operations["get_today"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/today/seen": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Mark Today Seen */
        post: operations["mark_today_seen"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/inbox": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Inbox */
        get: operations["list_inbox"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Remove Project */
        delete: operations["remove_project"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project_id}/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Restore Project */
        post: operations["restore_project"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/runs/{run_id}/steer": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Steer Run */
        post: operations["steer_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/runs/{run_id}/continue": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Continue Run */
        post: operations["continue_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation_id}/typing": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Note Typing
         * @description Warm the engines of the agents that this draft would wake. Nobody else is told of it.
         */
        post: operations["note_typing"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/agents/{agent_id}/move": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Move Agent */
        post: operations["move_agent"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/commands": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Commands */
        get: operations["list_commands"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation_id}/commands": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Run Command */
        post: operations["run_command"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/push/key": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Push Key */
        get: operations["get_push_key"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/push/subscription": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Subscribe To Push */
        put: operations["subscribe_to_push"];
        post?: never;
        /** Unsubscribe From Push */
        delete: operations["unsubscribe_from_push"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/feishu": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Feishu */
        get: operations["get_feishu"];
        /** Set Up Feishu */
        put: operations["set_up_feishu"];
        post?: never;
        /** Remove Feishu */
        delete: operations["remove_feishu"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/feishu/link-codes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create Feishu Link Code */
        post: operations["create_feishu_link_code"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/feishu/link": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Unlink Feishu */
        delete: operations["unlink_feishu"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/feishu/bindings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Feishu Bindings */
        get: operations["list_feishu_bindings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/feishu/bindings/{binding_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** End Feishu Binding */
        delete: operations["end_feishu_binding"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/feishu/failures": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Feishu Failures */
        get: operations["list_feishu_failures"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/feishu/failures/{delivery_id}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Retry Feishu Delivery */
        post: operations["retry_feishu_delivery"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/feishu/failures/{delivery_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Discard Feishu Delivery */
        delete: operations["discard_feishu_delivery"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/slack": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Slack */
        get: operations["get_slack"];
        /** Set Up Slack */
        put: operations["set_up_slack"];
        post?: never;
        /** Remove Slack */
        delete: operations["remove_slack"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/slack/link-codes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create Slack Link Code */
        post: operations["create_slack_link_code"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/slack/link": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Unlink Slack */
        delete: operations["unlink_slack"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/slack/bindings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Slack Bindings */
        get: operations["list_slack_bindings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/slack/bindings/{binding_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** End Slack Binding */
        delete: operations["end_slack_binding"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/slack/failures": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Slack Failures */
        get: operations["list_slack_failures"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/slack/failures/{delivery_id}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Retry Slack Delivery */
        post: operations["retry_slack_delivery"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/slack/failures/{delivery_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Discard Slack Delivery */
        delete: operations["discard_slack_delivery"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Metrics
         * @description Serve the metrics.
         *
         *     They span all workspaces, so they need an admin of the first, or the metrics token.
         */
        get: operations["get_metrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/address": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Address */
        get: operations["get_address"];
        /**
         * Remember Address
         * @description The server calls no address. Compare `/address/probe` there and here first.
         */
        put: operations["remember_address"];
        post?: never;
        /** Forget Address */
        delete: operations["forget_address"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/address/probe": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Probe Address
         * @description It takes no token, so that none is sent to an address that may be someone else's.
         */
        get: operations["probe_address"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/health": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Health */
        get: operations["get_health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/health/live": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Liveness
         * @description Say that the process is alive, even while the database is away: no restart helps.
         */
        get: operations["get_liveness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /**
         * Abilities
         * @description What an engine can do.
         */
        Abilities: {
            /**
             * Resumes
             * @default false
             */
            resumes: boolean;
            /**
             * Forks
             * @default false
             */
            forks: boolean;
            /**
             * Lists Sessions
             * @default false
             */
            lists_sessions: boolean;
            /**
             * Opens In Terminal
             * @default false
             */
            opens_in_terminal: boolean;
            /**
             * Steers
             * @default false
             */
            steers: boolean;
            /**
             * Sets Effort
             * @default false
             */
            sets_effort: boolean;
            /**
             * Sees Images
             * @default false
             */
            sees_images: boolean;
            /**
             * Has Sandbox
             * @default false
             */
            has_sandbox: boolean;
            /**
             * Confines Reads
             * @default false
             */
            confines_reads: boolean;
            /**
             * Shows Subagents
             * @default false
             */
            shows_subagents: boolean;
            /**
             * Counts All Tokens
             * @default false
             */
            counts_all_tokens: boolean;
        };
        /**
         * Action
         * @enum {string}
         */
        Action: "created" | "edited" | "assigned" | "claimed" | "status_changed" | "priority_changed" | "dependencies_changed" | "announced" | "provider_changed" | "model_chosen" | "budget_set" | "merged" | "check_skipped" | "discarded" | "branch_updated" | "ready" | "taken_up" | "stalled" | "merge_conflict" | "merge_failed" | "not_committed" | "check_passed" | "check_failed" | "changed_since_done" | "subtask_changed" | "subtask_failed" | "subtask_stalled" | "dependency_cancelled" | "pushed" | "pull_check_failed" | "pull_conflict" | "pull_merged" | "pull_held_up" | "forge_opened" | "forge_commented" | "forge_approved" | "forge_changes_requested" | "forge_replied" | "review_requested" | "approved" | "changes_requested";
        /** Agent */
        Agent: {
            /**
             * Id
             * @description Also its member id.
             */
            id: string;
            /** Handle */
            handle: string;
            /** Display Name */
            display_name: string;
            /** Description */
            description: string;
            /**
             * Instructions
             * @description Null in lists and events, and for all but its owner and maintainers.
             */
            instructions: string | null;
            /** Owner Id */
            owner_id: string;
            /**
             * Maintainer Ids
             * @description Who answers its approvals, reads its task runs and delivers its branches.
             * @default []
             */
            maintainer_ids: string[];
            /** Machine Id */
            machine_id: string;
            /** Machine Name */
            machine_name: string;
            /** Machine Online */
            machine_online: boolean;
            /** Project Id */
            project_id: string;
            engine: components["schemas"]["Engine"];
            visibility: components["schemas"]["Visibility"];
            open_to: components["schemas"]["OpenTo"];
            permission: components["schemas"]["Permission"];
            /**
             * Auto Wake
             * @description When off, wakes are blocked until its owner runs one.
             */
            auto_wake: boolean;
            /**
             * Trusted Ids
             * @description Guests whose runs get its permission level.
             */
            trusted_ids: string[];
            /** Trusts Everyone */
            trusts_everyone: boolean;
            /**
             * Confines Guests
             * @description Whether its machine has said that its engine keeps a guest to the workdir.
             */
            confines_guests: boolean;
            /**
             * Model
             * @description Null: the one that its engine is set to.
             */
            model: string | null;
            /** @description Of sessions with none. Null: as its engine is set. */
            mode: components["schemas"]["Mode"] | null;
            /** Daily Token Budget */
            daily_token_budget: number | null;
            /**
             * Daily Cost Budget
             * @description In US dollars.
             */
            daily_cost_budget: number | null;
            memory_reach: components["schemas"]["MemoryReach"];
            /**
             * Sealed
             * @description All its runs are in sealed workdirs.
             */
            sealed: boolean;
            /**
             * Stopped
             * @description Its owner took it offline. Its runs wait.
             */
            stopped: boolean;
            state: components["schemas"]["AgentState"];
            /** Active */
            active: boolean;
        };
        /** AgentEvent */
        AgentEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "agent.created" | "agent.updated";
            data: components["schemas"]["Agent"];
        };
        /** AgentPresence */
        AgentPresence: {
            /** Agent Id */
            agent_id: string;
            state: components["schemas"]["AgentState"];
        };
        /** AgentSignal */
        AgentSignal: {
            /**
             * Position
             * @default null
             */
            position: null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "agent.presence";
            data: components["schemas"]["AgentPresence"];
        };
        /**
         * AgentState
         * @description What an agent is doing. Whether its machine is connected is a separate fact.
         * @enum {string}
         */
        AgentState: "idle" | "queued" | "working" | "waiting" | "paused" | "stopped";
        /**
         * AnnouncementKind
         * @enum {string}
         */
        AnnouncementKind: "milestone" | "blocker" | "decision_request" | "review_request" | "artifact" | "completion";
        /** Approval */
        Approval: {
            /** Id */
            id: string;
            /** Run Id */
            run_id: string;
            /** Agent Id */
            agent_id: string;
            /** Conversation Id */
            conversation_id: string;
            request: components["schemas"]["ApprovalRequest"];
            /**
             * Project Decider Id
             * @description Who may answer `allow_project`. Null if that is not on offer.
             */
            project_decider_id: string | null;
            /** @description Null while it waits. */
            decision: components["schemas"]["Decision"] | null;
            /**
             * Decider Id
             * @description Null if it lapsed, or its run ended first.
             */
            decider_id: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Expires At
             * Format: date-time
             * @description When it becomes overdue, or if it is, lapses.
             */
            expires_at: string;
            /**
             * Overdue
             * @description Its run stopped waiting for it. `allow_once` then carries the run on.
             * @default false
             */
            overdue: boolean;
            /**
             * Notice Id
             * @description The notice that it is overdue.
             */
            notice_id: string | null;
            lapse: components["schemas"]["Lapse"] | null;
        };
        /**
         * ApprovalEvent
         * @description An approval was raised, became overdue, or was resolved. Those who may answer it get it.
         */
        ApprovalEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "approval.created" | "approval.resolved" | "approval.updated";
            data: components["schemas"]["Approval"];
        };
        /**
         * ApprovalKind
         * @enum {string}
         */
        ApprovalKind: "command" | "file_change" | "question" | "setup" | "settings" | "network";
        /**
         * ApprovalRequest
         * @description Exactly what the engine wants to do, or to know.
         */
        ApprovalRequest: {
            kind: components["schemas"]["ApprovalKind"];
            /**
             * Reason
             * @default
             */
            reason: string;
            /**
             * Command
             * @default
             */
            command: string;
            /**
             * Folder
             * @description Where the command would run.
             * @default
             */
            folder: string;
            /**
             * Host
             * @description With its port, as in `pypi.org:443`.
             * @default
             */
            host: string;
            /**
             * Prefix
             * @description The first words of the command, if `allow_project` can remember them.
             * @default
             */
            prefix: string;
            /**
             * Changes
             * @default []
             */
            changes: components["schemas"]["FileChange"][];
            /**
             * In Workdir
             * @description The changes are all to files that the sandbox lets a trusted run write.
             * @default false
             */
            in_workdir: boolean;
            /**
             * Questions
             * @default []
             */
            questions: components["schemas"]["Question"][];
            /**
             * Subagent
             * @description Its name, if a subagent asks.
             * @default
             */
            subagent: string;
        };
        /**
         * ArtifactKind
         * @enum {string}
         */
        ArtifactKind: "pull_request" | "branch" | "diff" | "file" | "log" | "screenshot" | "report" | "link";
        /** Attachment */
        Attachment: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Size */
            size: number;
            /** Media Type */
            media_type: string;
            /**
             * Image
             * @description Whether its content is a picture that is safe to show inline.
             */
            image: boolean;
        };
        /**
         * Branch
         * @description A task's work in one project.
         */
        Branch: {
            /** Id */
            id: string;
            /** Task Id */
            task_id: string;
            /**
             * Owner Id
             * @description Who can merge, push or discard it.
             */
            owner_id: string;
            /**
             * Maintainer Ids
             * @description Who else can, as it was when this was read: those of its task's agent.
             * @default []
             */
            maintainer_ids: string[];
            /** Machine Name */
            machine_name: string;
            /**
             * Machine Online
             * @description As it was when this was read. No event follows it.
             * @default true
             */
            machine_online: boolean;
            /**
             * Project Id
             * @default
             */
            project_id: string;
            /** Project Name */
            project_name: string;
            /** Name */
            name: string;
            /**
             * Into
             * @description The project's base branch.
             * @default
             */
            into: string;
            /**
             * Parent Id
             * @description The branch that it is merged into once accepted.
             */
            parent_id: string | null;
            /**
             * Superseded By
             * @description The task's branch in another clone, whose newer work this one lacks.
             */
            superseded_by: string | null;
            state: components["schemas"]["BranchState"];
            /** Head */
            head: string | null;
            /** Changed Files */
            changed_files: number;
            /** Additions */
            additions: number;
            /** Deletions */
            deletions: number;
            /** Conflicts */
            conflicts: string[];
            /**
             * Left Out
             * @description As in its diff.
             * @default []
             */
            left_out: string[];
            /**
             * Has Check
             * @default false
             */
            has_check: boolean;
            check: components["schemas"]["Check"] | null;
            /**
             * Not Committed
             * @description Why its worktree's changes are not in it.
             * @default
             */
            not_committed: string;
            /** @description Why its last merge did not happen. */
            refusal: components["schemas"]["Problem"] | null;
            /**
             * Pushes To
             * @description Its own name, or the branch that it goes on with.
             * @default
             */
            pushes_to: string;
            /**
             * Pushed
             * @description Whether it has been, as it now stands.
             */
            pushed: boolean;
            /**
             * Url
             * @description Of its pull request.
             */
            url: string | null;
            /** @description If it is on a forge that Ally follows. */
            pull: components["schemas"]["PullRequest"] | null;
            /**
             * Kept
             * @description Why clean-up left something on the machine.
             */
            kept: string;
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
        };
        /** BranchEvent */
        BranchEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "branch.updated";
            data: components["schemas"]["Branch"];
        };
        /**
         * BranchState
         * @enum {string}
         */
        BranchState: "preparing" | "open" | "merging" | "conflict" | "merged" | "discarded";
        /**
         * Brief
         * @description What a firing is told.
         */
        Brief: {
            /** Title */
            title: string;
            /** Instructions */
            instructions: string;
            /**
             * Inputs
             * @description What to read.
             */
            inputs: string;
            /**
             * Output
             * @description What the result looks like.
             */
            output: string;
            /**
             * If Blocked
             * @description What to report if it cannot be done.
             */
            if_blocked: string;
        };
        /**
         * Chain
         * @description All the runs that follow from one act of a person.
         */
        Chain: {
            /** Id */
            id: string;
            /** Originator Id */
            originator_id: string;
            /** Paused */
            paused: boolean;
        };
        /**
         * ChainEvent
         * @description A chain was paused or continued. Only its originator gets it.
         */
        ChainEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "chain.updated";
            data: components["schemas"]["Chain"];
        };
        /**
         * Check
         * @description The latest run of the project's check on a task's work.
         */
        Check: {
            state: components["schemas"]["CheckState"];
            /**
             * Head
             * @description Where the branch was. If it has moved since, this is old.
             */
            head: string;
            /**
             * Commit
             * @description What was checked: `head`, or its merge with the base.
             */
            commit: string;
            /** On Merge */
            on_merge: boolean;
            /**
             * Command
             * @default
             */
            command: string;
            unapproved: components["schemas"]["Unapproved"] | null;
            /**
             * At
             * Format: date-time
             */
            at: string;
        };
        /**
         * CheckState
         * @enum {string}
         */
        CheckState: "running" | "passed" | "failed" | "skipped" | "unapproved";
        /**
         * ConversationEvent
         * @description A conversation was created or has changed.
         *
         *     A new DM has its members already. A new channel's creator is added by the next event.
         */
        ConversationEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "conversation.created" | "conversation.updated";
            data: components["schemas"]["ConversationInfo"];
        };
        /**
         * ConversationInfo
         * @description A conversation as all its readers see it.
         */
        ConversationInfo: {
            /** Id */
            id: string;
            kind: components["schemas"]["ConversationKind"];
            /**
             * Name
             * @description A channel's name, without `#`; a task's number; or empty.
             */
            name: string;
            /** Topic */
            topic: string;
            /** Private */
            private: boolean;
            /** Archived */
            archived: boolean;
            /**
             * Home Id
             * @description Its channel or DM: its own id, if it is one.
             */
            home_id: string;
            /**
             * Root Id
             * @description The message that carries this thread.
             */
            root_id: string | null;
            /**
             * Member Ids
             * @description A DM's members. Empty for the other kinds.
             */
            member_ids: string[];
            /** Creator Id */
            creator_id: string;
            /** Last Seq */
            last_seq: number;
            /** Last Message At */
            last_message_at: string | null;
        };
        /**
         * ConversationKind
         * @enum {string}
         */
        ConversationKind: "channel" | "dm" | "thread" | "task";
        /**
         * Decision
         * @enum {string}
         */
        Decision: "allow_once" | "allow_session" | "allow_project" | "deny";
        /**
         * DeliveryState
         * @description How far a task's changes have come on their way to the base branch.
         * @enum {string}
         */
        DeliveryState: "conflicts" | "check_failed" | "checking" | "merging" | "unmerged" | "in_parent" | "merged" | "discarded";
        /**
         * Engine
         * @enum {string}
         */
        Engine: "codex" | "opencode" | "claude" | "acp";
        /**
         * EngineStatus
         * @description An engine that a machine has.
         */
        EngineStatus: {
            engine: components["schemas"]["Engine"];
            /** Version */
            version: string;
            /**
             * Logged In
             * @description Null when the engine did not say.
             */
            logged_in: boolean | null;
            abilities: components["schemas"]["Abilities"];
        };
        /**
         * Entry
         * @description The details of a message in a task's record.
         *
         *     Only the fields that the message's kind and its action call for are set.
         */
        Entry: {
            /** Task Id */
            task_id: string;
            /** Number */
            number: number;
            action: components["schemas"]["Action"] | null;
            status: components["schemas"]["Status"] | null;
            priority: components["schemas"]["Priority"] | null;
            /** Member Id */
            member_id: string | null;
            /**
             * Numbers
             * @description Other tasks on the board.
             * @default []
             */
            numbers: number[];
            announcement: components["schemas"]["AnnouncementKind"] | null;
            /**
             * Linked Id
             * @description From an announcement to its activity and back; from the notice of a new task to the message that it came from.
             */
            linked_id: string | null;
            artifact: components["schemas"]["ArtifactKind"] | null;
            /**
             * Urls
             * @default []
             */
            urls: string[];
            /**
             * Files
             * @default []
             */
            files: string[];
            /** Line */
            line: number | null;
            /**
             * Commit
             * @default
             */
            commit: string;
            /**
             * Focus
             * @default
             */
            focus: string;
            /**
             * Next Step
             * @default
             */
            next_step: string;
        };
        /**
         * Failure
         * @enum {string}
         */
        Failure: "engine_missing" | "engine_unsupported" | "engine_error" | "login_missing" | "key_refused" | "quota_exhausted" | "model_unreachable" | "region_blocked" | "context_full" | "session_busy" | "workdir_refused" | "workdir_mismatch" | "capability_refused" | "sandbox_unavailable" | "setup_failed" | "timed_out" | "crashed" | "budget_exhausted" | "task_budget_exhausted" | "price_unknown";
        /** FileChange */
        FileChange: {
            /** Path */
            path: string;
            /**
             * Diff
             * @description Unified diff hunks, also for a new or a deleted file.
             */
            diff: string;
        };
        /** Finding */
        Finding: {
            /** @description Null for a person's line comment. */
            severity: components["schemas"]["Severity"] | null;
            /** Title */
            title: string;
            /**
             * Body
             * @default
             */
            body: string;
            /**
             * File
             * @description Relative to the workdir.
             * @default
             */
            file: string;
            /** First Line */
            first_line: number | null;
            /** Last Line */
            last_line: number | null;
        };
        /**
         * ForgeCheck
         * @description The newest run of one check on a commit.
         */
        ForgeCheck: {
            /** Name */
            name: string;
            state: components["schemas"]["ForgeCheckState"];
            /** Url */
            url: string | null;
            /**
             * Fails On Base
             * @description So it wakes nobody.
             * @default false
             */
            fails_on_base: boolean;
        };
        /**
         * ForgeCheckState
         * @enum {string}
         */
        ForgeCheckState: "running" | "passed" | "failed" | "cancelled";
        /**
         * Grant
         * @description A person's consent that an owner's agents read what they write, and may be woken by them.
         *
         *     It counts while it is active. It covers its conversation and those below it. An ended grant is
         *     kept as history.
         */
        Grant: {
            /** Id */
            id: string;
            /** Owner Id */
            owner_id: string;
            /** Person Id */
            person_id: string;
            /** Conversation Id */
            conversation_id: string;
            /** Active */
            active: boolean;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Expires At */
            expires_at: string | null;
            /** Ended At */
            ended_at: string | null;
            /** Ended By Id */
            ended_by_id: string | null;
        };
        /**
         * GrantEvent
         * @description A grant was given or has changed.
         *
         *     Its owner and its person get it. A grant that expires has no event.
         */
        GrantEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "grant.created" | "grant.updated";
            data: components["schemas"]["Grant"];
        };
        /** Hook */
        Hook: {
            /** Id */
            id: string;
            /** Agent Id */
            agent_id: string;
            /** Conversation Id */
            conversation_id: string;
            /** Home Id */
            home_id: string;
            /** Creator Id */
            creator_id: string;
            /**
             * Author Id
             * @description Who last wrote its brief.
             */
            author_id: string;
            brief: components["schemas"]["Brief"];
            /** Opens Task */
            opens_task: boolean;
            signature: components["schemas"]["Signature"] | null;
            filter: components["schemas"]["HookFilter"];
            /**
             * Trusted
             * @description If not, its runs are an untrusted guest's.
             */
            trusted: boolean;
            state: components["schemas"]["ScheduleState"];
            /**
             * Failures
             * @description In a row.
             */
            failures: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Last Delivery At */
            last_delivery_at: string | null;
        };
        /**
         * HookEvent
         * @description A hook was created or has changed, as it does at each delivery.
         */
        HookEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "hook.created" | "hook.updated";
            data: components["schemas"]["Hook"];
        };
        /**
         * HookFilter
         * @description Which deliveries count. In a value, `*` stands for any text.
         */
        HookFilter: {
            /**
             * Events
             * @description The event header is one of these. Empty: any.
             * @default []
             */
            events?: string[];
            /**
             * Fields
             * @description By dotted path. Every field has one of its values.
             * @default {}
             */
            fields?: {
                [key: string]: string[];
            };
            /**
             * Unless
             * @description By dotted path. No field has one of its values.
             * @default {}
             */
            unless?: {
                [key: string]: string[];
            };
        };
        /** InboxEntry */
        InboxEntry: {
            /** Id */
            id: string;
            kind: components["schemas"]["InboxKind"];
            /** Conversation Id */
            conversation_id: string;
            /** Home Id */
            home_id: string;
            /**
             * From Id
             * @description The member who caused it.
             */
            from_id: string;
            /**
             * Message Id
             * @description The mention, or the notice.
             */
            message_id: string | null;
            /** Run Id */
            run_id: string | null;
            /** Approval Id */
            approval_id: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Done */
            done: boolean;
        };
        /**
         * InboxEvent
         * @description An inbox entry was added or has changed. Only its person gets it.
         */
        InboxEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "inbox.created" | "inbox.updated";
            data: components["schemas"]["InboxEntry"];
        };
        /**
         * InboxKind
         * @enum {string}
         */
        InboxKind: "mention" | "refused_mention" | "blocked_wake" | "approval" | "question" | "failed_run" | "chain_paused" | "schedule_halted" | "hook_halted" | "forge_login" | "bridge_refused" | "assignment" | "review_request" | "changes_requested" | "blocker" | "decision_request" | "stalled" | "not_committed" | "unmerged" | "pull_request" | "withheld" | "subtask";
        /**
         * Language
         * @enum {string}
         */
        Language: "en" | "zh";
        /**
         * Lapse
         * @description Why an overdue approval can no longer be allowed.
         * @enum {string}
         */
        Lapse: "task" | "branch" | "permission" | "session" | "stopped" | "replaced" | "age";
        /** LogPosition */
        LogPosition: {
            /** Position */
            position: number;
        };
        /**
         * LogSignal
         * @description Where the socket stands in the event log.
         *
         *     `caught_up` follows the replay, and repeats on a quiet socket as a sign of life. `reload` goes
         *     to any client that is too far behind to resume, and its socket then closes.
         */
        LogSignal: {
            /**
             * Position
             * @default null
             */
            position: null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "caught_up" | "reload";
            data: components["schemas"]["LogPosition"];
        };
        /** Machine */
        Machine: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Owner Id */
            owner_id: string;
            /** Online */
            online: boolean;
            /**
             * Revoked
             * @description Whether it has no token, and must sign in again.
             */
            revoked: boolean;
            /**
             * Version
             * @description Of its daemon, once that has connected.
             */
            version: string | null;
            /** Engines */
            engines: components["schemas"]["EngineStatus"][];
        };
        /**
         * MachineEvent
         * @description A machine was registered, changed or removed. Only its owner gets it.
         */
        MachineEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "machine.created" | "machine.updated";
            data: components["schemas"]["Machine"];
        };
        /** MachinePresence */
        MachinePresence: {
            /** Machine Id */
            machine_id: string;
            /** Online */
            online: boolean;
        };
        /** MachineSignal */
        MachineSignal: {
            /**
             * Position
             * @default null
             */
            position: null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "machine.presence";
            data: components["schemas"]["MachinePresence"];
        };
        /** Me */
        Me: {
            /** Id */
            id: string;
            /** Handle */
            handle: string;
            kind: components["schemas"]["MemberKind"];
            /** Display Name */
            display_name: string;
            /**
             * Owner Id
             * @description An agent's owner.
             */
            owner_id: string | null;
            /** Admin */
            admin: boolean;
            /** Active */
            active: boolean;
            /** Timezone */
            timezone: string;
            language: components["schemas"]["Language"];
            /** Has Password */
            has_password: boolean;
        };
        /** Member */
        Member: {
            /** Id */
            id: string;
            /** Handle */
            handle: string;
            kind: components["schemas"]["MemberKind"];
            /** Display Name */
            display_name: string;
            /**
             * Owner Id
             * @description An agent's owner.
             */
            owner_id: string | null;
            /** Admin */
            admin: boolean;
            /** Active */
            active: boolean;
        };
        /** MemberEvent */
        MemberEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "member.created" | "member.updated";
            data: components["schemas"]["Member"];
        };
        /**
         * MemberKind
         * @enum {string}
         */
        MemberKind: "person" | "agent";
        /** MembershipChange */
        MembershipChange: {
            conversation: components["schemas"]["ConversationInfo"];
            /** Member Id */
            member_id: string;
        };
        /**
         * MembershipEvent
         * @description A member has joined or left a conversation.
         *
         *     One who is added to a channel has read up to its `last_seq`. For a thread it means taking part,
         *     which for a person is following; for a task, watching.
         */
        MembershipEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "conversation.member_added" | "conversation.member_removed";
            data: components["schemas"]["MembershipChange"];
        };
        /**
         * MemoryReach
         * @description Which runs are given the project's memory. A guest's never is, unless they are trusted.
         * @enum {string}
         */
        MemoryReach: "everywhere" | "owner_dm";
        /** Message */
        Message: {
            /** Id */
            id: string;
            /** Conversation Id */
            conversation_id: string;
            /**
             * Home Id
             * @description Its channel or DM.
             */
            home_id: string;
            /**
             * Root Id
             * @description In a thread, the message that carries the thread.
             */
            root_id: string | null;
            /** Seq */
            seq: number;
            kind: components["schemas"]["MessageKind"];
            /**
             * Author Id
             * @description Of a quote, who shared it. Null if Ally wrote it.
             */
            author_id: string | null;
            /** @description If set, the text is theirs. */
            outsider: components["schemas"]["Outsider"] | null;
            /**
             * Text
             * @description Of a quote, its sources' text. Empty once deleted.
             */
            text: string;
            /** Quoted */
            quoted: components["schemas"]["Quoted"][];
            entry: components["schemas"]["Entry"] | null;
            /** @description An agent's findings, which the text also gives. */
            review: components["schemas"]["Review"] | null;
            /** Refers To Id */
            refers_to_id: string | null;
            /** @description That it is a result of, or a notice about. */
            schedule: components["schemas"]["ScheduleLabel"] | null;
            /** @description The same, for a hook. */
            hook: components["schemas"]["ScheduleLabel"] | null;
            /**
             * Task Id
             * @description The task that it routed its agents to.
             */
            task_id: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Edited At */
            edited_at: string | null;
            /** Deleted */
            deleted: boolean;
            /** Reactions */
            reactions: components["schemas"]["Reaction"][];
            /** Client Id */
            client_id: string | null;
            /**
             * Run Id
             * @description The run that wrote it, or that a notice is about.
             */
            run_id: string | null;
            /**
             * Notice
             * @description A system notice's stable code, such as `key_refused`.
             */
            notice: string | null;
            /** Mention Ids */
            mention_ids: string[];
            /** Attachments */
            attachments: components["schemas"]["Attachment"][];
            thread: components["schemas"]["ThreadSummary"] | null;
            routing_mode: components["schemas"]["RoutingMode"];
            /**
             * Verdicts
             * @description One per agent addressed: the delivery snapshot.
             */
            verdicts: components["schemas"]["Verdict"][];
        };
        /**
         * MessageEvent
         * @description A message was sent or has changed.
         *
         *     An edit or a deletion rewrites that message's earlier events to its new state.
         */
        MessageEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "message.created" | "message.updated";
            data: components["schemas"]["Message"];
        };
        /**
         * MessageKind
         * @enum {string}
         */
        MessageKind: "text" | "owner_quote" | "system" | "announcement" | "brief" | "activity" | "checkpoint" | "artifact" | "review";
        /**
         * Mode
         * @description How an agent works. The first three values set reasoning effort, and the rest a role.
         * @enum {string}
         */
        Mode: "fast" | "balanced" | "deep" | "planner" | "builder" | "reviewer";
        /**
         * Obstacle
         * @enum {string}
         */
        Obstacle: "workdir" | "branch";
        /**
         * OpenTo
         * @enum {string}
         */
        OpenTo: "owner" | "members";
        /**
         * Origin
         * @enum {string}
         */
        Origin: "chat" | "terminal" | "fork" | "summary" | "job";
        /**
         * Outcome
         * @enum {string}
         */
        Outcome: "targeted" | "excluded" | "blocked";
        /**
         * OutsideSource
         * @enum {string}
         */
        OutsideSource: "token" | "hook" | "forge";
        /**
         * Outsider
         * @description Who or what is speaking through a member's account, from outside the workspace.
         */
        Outsider: {
            source: components["schemas"]["OutsideSource"];
            /**
             * Name
             * @description Of the token or the hook, or the account on the forge.
             */
            name: string;
            /**
             * Trusted
             * @description If not, what it starts is an untrusted guest's run.
             * @default false
             */
            trusted: boolean;
            /**
             * Url
             * @description Where it was written.
             */
            url: string | null;
        };
        /**
         * Permission
         * @enum {string}
         */
        Permission: "read_only" | "ask" | "full";
        /** PreviewChange */
        PreviewChange: {
            /**
             * Task Id
             * @description Null for the project's own folder.
             */
            task_id: string | null;
            /**
             * Project Id
             * @description Null while the task has no worktree.
             */
            project_id: string | null;
            state: components["schemas"]["PreviewState"];
        };
        /**
         * PreviewEvent
         * @description A preview has changed its state. Its log grows with no event.
         */
        PreviewEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "preview.updated";
            data: components["schemas"]["PreviewChange"];
        };
        /**
         * PreviewState
         * @enum {string}
         */
        PreviewState: "stopped" | "unapproved" | "starting" | "running" | "offline" | "failed";
        /**
         * Priority
         * @enum {string}
         */
        Priority: "low" | "normal" | "high" | "urgent";
        /** Problem */
        Problem: {
            /** Code */
            code: string;
            /** Message */
            message: string;
        };
        /**
         * ProfileEvent
         * @description A person's own profile has changed. Only they get it.
         */
        ProfileEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "me.updated";
            data: components["schemas"]["Me"];
        };
        /**
         * Project
         * @description A folder on a machine. Only that machine knows its path.
         */
        Project: {
            /** Id */
            id: string;
            /** Machine Id */
            machine_id: string;
            /** Name */
            name: string;
            /**
             * Managed
             * @description Whether the daemon makes the folder, in the Ally home.
             */
            managed: boolean;
            /**
             * Repository
             * @description Its first commit, if it lies in git.
             */
            repository: string | null;
            /**
             * Writers
             * @description Runs that may write in it at once, if it says.
             */
            writers: number | null;
            /**
             * Has Preview
             * @description Whether its settings have a preview command.
             * @default false
             */
            has_preview: boolean;
        };
        /**
         * ProjectEvent
         * @description A project was registered or has changed. Only its machine's owner gets it.
         */
        ProjectEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "project.created" | "project.removed" | "project.updated";
            data: components["schemas"]["Project"];
        };
        /**
         * Provider
         * @enum {string}
         */
        Provider: "local" | "worktree" | "sealed";
        /**
         * PullRequest
         * @description A branch's pull request, as it was last seen on the forge.
         */
        PullRequest: {
            /** Task Id */
            task_id: string;
            /**
             * Number
             * @description Null, like `url` and `state`, until it is opened.
             */
            number: number | null;
            /** Url */
            url: string | null;
            state: components["schemas"]["PullState"] | null;
            /**
             * Draft
             * @default false
             */
            draft: boolean;
            /**
             * Head
             * @description Of which `checks` are. Null until it is seen.
             */
            head: string | null;
            /**
             * Checks
             * @default []
             */
            checks: components["schemas"]["ForgeCheck"][];
            /**
             * Reviews
             * @default []
             */
            reviews: components["schemas"]["PullReview"][];
            /**
             * Conflicts
             * @description The files that conflict with its base.
             * @default []
             */
            conflicts: string[];
            /**
             * Push Fixes
             * @description Whether work that passes the check is pushed unasked.
             */
            push_fixes: boolean;
            /**
             * Fixes Chosen
             * @description Its owner has said so for this one.
             * @default false
             */
            fixes_chosen: boolean;
            /** Auto Merge */
            auto_merge: boolean;
            /** @description What holds it up, with the remedy. */
            problem: components["schemas"]["Problem"] | null;
        };
        /**
         * PullReview
         * @description Where one reviewer stands.
         */
        PullReview: {
            /** Author */
            author: string;
            verdict: components["schemas"]["PullVerdict"];
            /**
             * Commit
             * @description What they reviewed.
             */
            commit: string;
            /**
             * Counts
             * @description Whether it is by a person with write access.
             */
            counts: boolean;
        };
        /**
         * PullState
         * @enum {string}
         */
        PullState: "open" | "merged" | "closed";
        /**
         * PullVerdict
         * @enum {string}
         */
        PullVerdict: "approved" | "changes_requested" | "commented";
        /**
         * Purpose
         * @description What a run is for.
         *
         *     All but `chat` are jobs: each has a session of its own, and takes in no other wake.
         * @enum {string}
         */
        Purpose: "chat" | "review" | "firing" | "hook" | "digest";
        /** Question */
        Question: {
            /** Id */
            id: string;
            /** Text */
            text: string;
            /**
             * Options
             * @default []
             */
            options: string[];
        };
        /**
         * Quoted
         * @description A frozen copy of a quoted message. Editing or deleting its source changes nothing here.
         */
        Quoted: {
            /**
             * Message Id
             * @description The source, which the reader may be unable to read.
             */
            message_id: string;
            /** Author Id */
            author_id: string;
            outsider: components["schemas"]["Outsider"] | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Text */
            text: string;
            /**
             * Excerpt
             * @description Whether this is only part of the source's text.
             */
            excerpt: boolean;
            /** Attachments */
            attachments: components["schemas"]["Attachment"][];
        };
        /** Reaction */
        Reaction: {
            /** Emoji */
            emoji: string;
            /** Member Ids */
            member_ids: string[];
        };
        /** ReactionChange */
        ReactionChange: {
            /** Message Id */
            message_id: string;
            /** Conversation Id */
            conversation_id: string;
            /** Member Id */
            member_id: string;
            /** Emoji */
            emoji: string;
        };
        /** ReactionEvent */
        ReactionEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "reaction.added" | "reaction.removed";
            data: components["schemas"]["ReactionChange"];
        };
        /** ReadCursor */
        ReadCursor: {
            /** Conversation Id */
            conversation_id: string;
            /** Seq */
            seq: number;
        };
        /**
         * ReadEvent
         * @description A member's read cursor has moved.
         *
         *     Only they get it. Writing a message also moves its author's cursor, with no event.
         */
        ReadEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "conversation.read";
            data: components["schemas"]["ReadCursor"];
        };
        /**
         * Reason
         * @description Why a message did or did not wake an agent.
         * @enum {string}
         */
        Reason: "mentioned" | "direct_message" | "in_thread" | "in_task" | "dispatched" | "answered" | "broadcast" | "run_by_owner" | "chain_continued" | "not_addressed" | "not_in_conversation" | "not_yours" | "not_owners_reply" | "not_owners_broadcast" | "sender_sealed" | "itself" | "deactivated" | "machine_offline" | "auto_wake_off" | "agent_paused" | "chain_paused" | "queue_full" | "over_budget";
        /** Review */
        Review: {
            /** @description Null if the reviewer gave only prose. */
            verdict: components["schemas"]["ReviewVerdict"] | null;
            /** Summary */
            summary: string;
            /**
             * Findings
             * @default []
             */
            findings: components["schemas"]["Finding"][];
        };
        /**
         * ReviewVerdict
         * @enum {string}
         */
        ReviewVerdict: "approve" | "request_changes";
        /**
         * RoutingMode
         * @enum {string}
         */
        RoutingMode: "silent" | "direct_mentions" | "direct_message" | "thread_reply" | "task_attention" | "task_dispatch" | "decision_reply" | "channel_broadcast_all" | "channel_broadcast_online";
        /** Run */
        Run: {
            /** Id */
            id: string;
            /** Agent Id */
            agent_id: string;
            /** Conversation Id */
            conversation_id: string;
            /** Home Id */
            home_id: string;
            /**
             * Task Id
             * @description Its active task, whose discussion gets its reply.
             */
            task_id: string | null;
            /** Originator Id */
            originator_id: string;
            /** Guest */
            guest: boolean;
            /**
             * Trusted
             * @description A guest run by people whom the agent's owner trusts.
             */
            trusted: boolean;
            /**
             * Maintainer Ids
             * @description It is open to these, for as long as they maintain its agent.
             * @default []
             */
            maintainer_ids: string[];
            state: components["schemas"]["RunState"];
            failure: components["schemas"]["Failure"] | null;
            /**
             * First Seq
             * @description The first of the messages that woke it.
             */
            first_seq: number;
            /**
             * Last Seq
             * @description The last of them.
             */
            last_seq: number;
            /**
             * Reply Id
             * @description Null once completed if the agent chose silence.
             */
            reply_id: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Started At */
            started_at: string | null;
            /** Ended At */
            ended_at: string | null;
            purpose: components["schemas"]["Purpose"];
            /** Session Id */
            session_id: string | null;
            /**
             * Steerable
             * @description Whether a queued follow-up can be steered into it.
             */
            steerable: boolean;
            /**
             * Steering
             * @description It is queued, and on its way into the running turn.
             */
            steering: boolean;
            /**
             * Steered Into Id
             * @description The run that took it over, which replies.
             */
            steered_into_id: string | null;
            /**
             * Resumes At
             * @description While it waits for a quota.
             */
            resumes_at: string | null;
            /** @description Why it is queued, though its machine is there. */
            waits_for: components["schemas"]["Obstacle"] | null;
            /** @description Of its workdir, once it has started. */
            provider: components["schemas"]["Provider"] | null;
            /**
             * Continuable
             * @description It ran out of time, and can be continued.
             * @default false
             */
            continuable: boolean;
        };
        /** RunEvent */
        RunEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "run.created" | "run.updated";
            data: components["schemas"]["Run"];
        };
        /** RunRef */
        RunRef: {
            /** Run Id */
            run_id: string;
            /**
             * Changed Key
             * @description Of an earlier step that has new content.
             * @default null
             */
            changed_key: string | null;
        };
        /**
         * RunState
         * @enum {string}
         */
        RunState: "queued" | "running" | "waiting_for_approval" | "waiting_for_quota" | "completed" | "failed" | "cancelled" | "expired";
        /** RunText */
        RunText: {
            /** Run Id */
            run_id: string;
            /**
             * Text
             * @description All so far of the message that the agent is writing.
             */
            text: string;
        };
        /** RunTextSignal */
        RunTextSignal: {
            /**
             * Position
             * @default null
             */
            position: null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "run.text";
            data: components["schemas"]["RunText"];
        };
        /** Schedule */
        Schedule: {
            /** Id */
            id: string;
            /** Agent Id */
            agent_id: string;
            /** Conversation Id */
            conversation_id: string;
            /** Home Id */
            home_id: string;
            /** Creator Id */
            creator_id: string;
            /**
             * Author Id
             * @description Who last wrote its brief, and for whom it fires.
             */
            author_id: string;
            when: components["schemas"]["When"];
            brief: components["schemas"]["Brief"];
            /**
             * Description
             * @description `when` in words, in its author's language.
             */
            description: string;
            state: components["schemas"]["ScheduleState"];
            /** Next Run At */
            next_run_at: string | null;
            /**
             * Next Times
             * @description Up to three.
             */
            next_times: string[];
            /**
             * Failures
             * @description In a row.
             */
            failures: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /**
         * ScheduleEvent
         * @description A scheduled task was created or has changed, as it does at each firing.
         */
        ScheduleEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "schedule.created" | "schedule.updated";
            data: components["schemas"]["Schedule"];
        };
        /** ScheduleLabel */
        ScheduleLabel: {
            /** Id */
            id: string;
            /** Title */
            title: string;
        };
        /**
         * ScheduleState
         * @enum {string}
         */
        ScheduleState: "active" | "paused" | "stopped" | "finished" | "cancelled";
        /** Session */
        Session: {
            /** Id */
            id: string;
            /**
             * Number
             * @description Among its agent's, for `/resume N`. It never changes.
             */
            number: number;
            /** Agent Id */
            agent_id: string;
            /**
             * Conversation Id
             * @description Null until a terminal's is resumed in chat.
             */
            conversation_id: string | null;
            /** Home Id */
            home_id: string | null;
            engine: components["schemas"]["Engine"];
            origin: components["schemas"]["Origin"];
            /** Title */
            title: string;
            /**
             * Last Result
             * @description The start of its latest reply.
             */
            last_result: string;
            /** @description Null: its agent's default. */
            mode: components["schemas"]["Mode"] | null;
            /** Current */
            current: boolean;
            /** Archived */
            archived: boolean;
            /**
             * Begun
             * @description Whether the engine has it, to be forked or opened.
             */
            begun: boolean;
            state: components["schemas"]["SessionState"];
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Used At
             * Format: date-time
             */
            used_at: string;
        };
        /**
         * SessionEvent
         * @description A session was created or has changed.
         *
         *     Its agent's owner gets it. Runs also start and change sessions, so reload on `run.updated`.
         */
        SessionEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "session.created" | "session.updated";
            data: components["schemas"]["Session"];
        };
        /**
         * SessionState
         * @enum {string}
         */
        SessionState: "idle" | "running" | "waiting";
        /**
         * Severity
         * @enum {string}
         */
        Severity: "critical" | "high" | "medium" | "low";
        /**
         * Signature
         * @enum {string}
         */
        Signature: "github" | "gitlab" | "standard";
        /**
         * Status
         * @enum {string}
         */
        Status: "backlog" | "todo" | "in_progress" | "blocked" | "in_review" | "done" | "cancelled";
        /**
         * Target
         * @description Makes a task the active one for runs in a conversation: one agent's, or in a thread all.
         */
        Target: {
            /** Conversation Id */
            conversation_id: string;
            /**
             * Agent Id
             * @description Null for a thread's focus.
             */
            agent_id: string | null;
            /** Task Id */
            task_id: string;
            /** Set By Id */
            set_by_id: string;
            /** Reason */
            reason: string;
            /**
             * Expires At
             * Format: date-time
             * @description If no run uses it before then.
             */
            expires_at: string;
        };
        /**
         * TargetEvent
         * @description A conversation's active task was set or cleared.
         *
         *     Each use of a target sets it again, with a later expiry. One that expires has no event.
         */
        TargetEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "target.cleared" | "target.set";
            data: components["schemas"]["Target"];
        };
        /**
         * Task
         * @description A task as its board shows it.
         */
        Task: {
            /** Id */
            id: string;
            /** Discussion Id */
            discussion_id: string;
            /**
             * Home Id
             * @description The channel or DM whose board it is on.
             */
            home_id: string;
            /** Number */
            number: number;
            /** Title */
            title: string;
            status: components["schemas"]["Status"];
            priority: components["schemas"]["Priority"];
            /** Assignee Id */
            assignee_id: string | null;
            /** Reviewer Id */
            reviewer_id: string | null;
            /** Creator Id */
            creator_id: string;
            /** Parent Id */
            parent_id: string | null;
            /**
             * Root Id
             * @description Its topmost ancestor, or itself.
             */
            root_id: string;
            /**
             * Source Id
             * @description The thread, channel or DM that announcements go to.
             */
            source_id: string;
            /**
             * Source Message Id
             * @description The message, or thread root, it came from.
             */
            source_message_id: string | null;
            /**
             * Blocked By
             * @description The tasks that it waits for, done ones too.
             */
            blocked_by: string[];
            /** Blocked Reason */
            blocked_reason: string;
            /**
             * Progress
             * @description The start of its latest checkpoint.
             */
            progress: string;
            /** Stalled */
            stalled: boolean;
            /** @description Null while it has no changes in git. */
            delivery: components["schemas"]["DeliveryState"] | null;
            /** Version */
            version: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
        };
        /** TaskEvent */
        TaskEvent: {
            /**
             * Position
             * @default 0
             */
            position: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "task.created" | "task.updated";
            data: components["schemas"]["Task"];
        };
        /** ThreadSummary */
        ThreadSummary: {
            /** Id */
            id: string;
            /**
             * Reply Count
             * @description The thread's `last_seq`.
             */
            reply_count: number;
            /** Last Reply At */
            last_reply_at: string | null;
        };
        /**
         * TranscriptSignal
         * @description The run's transcript, its subagents or its token use has changed.
         */
        TranscriptSignal: {
            /**
             * Position
             * @default null
             */
            position: null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "run.transcript";
            data: components["schemas"]["RunRef"];
        };
        /**
         * Unapproved
         * @description Commands from the project's settings that its owner has not yet seen in this form.
         */
        Unapproved: {
            /** Command */
            command: string;
            /** Fingerprint */
            fingerprint: string;
        };
        /** Verdict */
        Verdict: {
            /** Agent Id */
            agent_id: string;
            outcome: components["schemas"]["Outcome"];
            reason: components["schemas"]["Reason"];
            /**
             * While Running
             * @description The wake found it at work here already.
             * @default false
             */
            while_running: boolean;
        };
        /**
         * Visibility
         * @description How much of a conversation an agent reads.
         *
         *     A private agent reads its owner's side of a conversation; a public one reads all of it.
         * @enum {string}
         */
        Visibility: "private" | "public";
        /** When */
        When: {
            /** At */
            at?: string | null;
            /** Every Seconds */
            every_seconds?: number | null;
            /** Cron */
            cron?: string | null;
            /**
             * Timezone
             * @description Default: the person's.
             */
            timezone?: string | null;
        };
        /** Address */
        Address: {
            /**
             * Url
             * @description What links begin with.
             */
            url: string;
            source: components["schemas"]["AddressSource"];
            /**
             * Local Only
             * @description Whether it is on loopback.
             */
            local_only: boolean;
            /**
             * Tailnet
             * @description Whether only devices on a tailnet reach it.
             */
            tailnet: boolean;
            /**
             * Preview Url
             * @description The template of previews' addresses.
             */
            preview_url: string | null;
            /**
             * Preview Ports
             * @description The first and last port for previews. Null if ALLY_PREVIEW_URL leads to them.
             */
            preview_ports: [
                number,
                number
            ] | null;
            /** May Change */
            may_change: boolean;
        };
        /**
         * AddressSource
         * @enum {string}
         */
        AddressSource: "local" | "remembered" | "setting";
        /**
         * AgentChange
         * @description A change to an agent.
         *
         *     What is left out stays. Null clears `model`, `mode` and the budgets.
         */
        AgentChange: {
            /**
             * Expected
             * @description Fields as the caller last read them. If one has changed since, nothing is saved, and the answer is `edit_clash`.
             */
            expected?: {
                [key: string]: components["schemas"]["JsonValue"];
            } | null;
            /** Display Name */
            display_name?: string | null;
            /** Description */
            description?: string | null;
            /** Instructions */
            instructions?: string | null;
            /** Maintainer Ids */
            maintainer_ids?: string[] | null;
            visibility?: components["schemas"]["Visibility"] | null;
            open_to?: components["schemas"]["OpenTo"] | null;
            permission?: components["schemas"]["Permission"] | null;
            /** Auto Wake */
            auto_wake?: boolean | null;
            /** Trusted Ids */
            trusted_ids?: string[] | null;
            /** Trusts Everyone */
            trusts_everyone?: boolean | null;
            /** @description Sessions start anew, and `model` is cleared. */
            engine?: components["schemas"]["Engine"] | null;
            /** Model */
            model?: string | null;
            mode?: components["schemas"]["Mode"] | null;
            /** Daily Token Budget */
            daily_token_budget?: number | null;
            /** Daily Cost Budget */
            daily_cost_budget?: number | null;
            memory_reach?: components["schemas"]["MemoryReach"] | null;
            /** Stopped */
            stopped?: boolean | null;
            /** Sealed */
            sealed?: boolean | null;
        };
        /** AgentDelivery */
        AgentDelivery: {
            /** Agent Id */
            agent_id: string;
            outcome: components["schemas"]["Outcome"];
            reason: components["schemas"]["Reason"];
            /**
             * While Running
             * @description The wake found it at work here already.
             * @default false
             */
            while_running: boolean;
            /** Handle */
            handle: string;
            /**
             * Explanation
             * @description In the reader's language.
             */
            explanation: string;
            /**
             * In Conversation
             * @description Now, like `state` and `machine_online`.
             */
            in_conversation: boolean;
            state: components["schemas"]["AgentState"];
            /** Machine Online */
            machine_online: boolean;
            run: components["schemas"]["Run"] | null;
            /**
             * Can Run By Hand
             * @description Whether the reader may `POST /messages/{id}/wakes`.
             */
            can_run_by_hand: boolean;
            /**
             * Can Add And Run
             * @description It is the reader's, and was not in the channel. Once added, they may.
             * @default false
             */
            can_add_and_run: boolean;
        };
        /** AgentMove */
        AgentMove: {
            /** Machine Id */
            machine_id: string;
            /**
             * Project Id
             * @description Default: a new, empty project.
             */
            project_id?: string | null;
            /**
             * Confirm
             * @description Also if unmerged work has to stay behind.
             * @default false
             */
            confirm?: boolean;
        };
        /** AgentUsage */
        AgentUsage: {
            tokens: components["schemas"]["Tokens"];
            cost: components["schemas"]["Cost"];
            /** Agent Id */
            agent_id: string;
        };
        /** Allowance */
        Allowance: {
            /** Id */
            id: string;
            /** Value */
            value: string;
            /**
             * From Settings
             * @description Whether it comes from `ally.toml`, and is withdrawn by editing that.
             * @default false
             */
            from_settings: boolean;
        };
        /** Allowed */
        Allowed: {
            /** Hosts */
            hosts: components["schemas"]["Allowance"][];
            /**
             * Prefixes
             * @description Of commands that may leave the sandbox.
             */
            prefixes: components["schemas"]["Allowance"][];
            /**
             * Approved
             * @description The rest of `ally.toml` that is approved.
             */
            approved: components["schemas"]["ProjectSetting"][];
            /**
             * Waiting
             * @description What in `ally.toml` is not approved yet.
             */
            waiting: components["schemas"]["ProjectSetting"][];
            /**
             * Problem
             * @description Why `ally.toml` cannot be read, if it cannot.
             * @default
             */
            problem: string;
        };
        /**
         * Answer
         * @description A person's answer to an approval.
         *
         *     A question is answered with `allow_once` and `answers`, or dismissed with `deny`.
         */
        Answer: {
            decision: components["schemas"]["Decision"];
            /**
             * Answers
             * @description By question id.
             * @default {}
             */
            answers?: {
                [key: string]: string;
            };
        };
        /** Approving */
        Approving: {
            /**
             * Approve
             * @description An `Unapproved.fingerprint`.
             */
            approve?: string | null;
        };
        /**
         * ArchiveRecord
         * @description One line of a project's archive. People and agents are named by handle.
         */
        ArchiveRecord: {
            /**
             * V
             * @description The version of this format.
             * @default 1
             */
            v: number;
            /**
             * Id
             * @description `DAY/RUN.RECORD`. The records of one run have the same `RUN`.
             */
            id: string;
            /**
             * At
             * Format: date-time
             */
            at: string;
            kind: components["schemas"]["RecordKind"];
            /** Agent */
            agent: string;
            /** Owner */
            owner: string;
            /** Guest */
            guest: boolean;
            /** Place */
            place: string;
            /** Conversation Id */
            conversation_id: string;
            /**
             * Home Id
             * @description The conversation's channel or DM.
             */
            home_id: string | null;
            /** Session Id */
            session_id: string;
            /** Run Id */
            run_id: string;
            /** Author */
            author: string;
            /** Principal */
            principal: string;
            /** Message Id */
            message_id: string | null;
            /**
             * State
             * @description A word for what happened, by kind.
             */
            state: string | null;
            /**
             * Text
             * @default
             */
            text: string;
        };
        /** AsAnswer */
        AsAnswer: {
            /**
             * Request Id
             * @description A decision request in the message's conversation.
             */
            request_id: string;
        };
        /** AtHead */
        AtHead: {
            /**
             * Head
             * @description Refuse if the branch is no longer at this.
             */
            head?: string | null;
        };
        /**
         * AuditEntry
         * @description One change in the audit log.
         *
         *     It holds ids and settings, and never anyone's words or a private channel's name.
         */
        AuditEntry: {
            /** Id */
            id: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Actor Id */
            actor_id: string;
            action: components["schemas"]["Audited"];
            /**
             * Subject Id
             * @description The member, machine, token or other thing acted on.
             */
            subject_id: string;
            /** Detail */
            detail: {
                [key: string]: string;
            };
        };
        /**
         * Audited
         * @enum {string}
         */
        Audited: "workspace_created" | "joined" | "signed_in" | "password_changed" | "sso_configured" | "sso_linked" | "sso_unlinked" | "terminal_confirmed" | "link_issued" | "token_created" | "token_revoked" | "deactivated" | "reactivated" | "member_added" | "member_removed" | "channel_archived" | "grant_given" | "grant_ended" | "machine_admitted" | "machine_revoked" | "agent_configured" | "wake_approved" | "approval_answered" | "allowance_withdrawn" | "forge_configured" | "text_released" | "workdir_chosen" | "bridge_changed" | "hook_created" | "hook_changed" | "hook_rotated" | "hook_cancelled" | "price_changed" | "address_set" | "address_forgotten";
        /**
         * Basis
         * @description Why an agent may read something.
         * @enum {string}
         */
        Basis: "owner" | "public" | "grant";
        /**
         * Binding
         * @description A group that mirrors a channel.
         */
        Binding: {
            /** Id */
            id: string;
            /** Channel Id */
            channel_id: string;
            /**
             * Group Name
             * @description Empty if the app may not read it.
             */
            group_name: string;
            /** Maker Id */
            maker_id: string;
            /**
             * Agent Id
             * @description The agent that a mention of the bot wakes.
             */
            agent_id: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /** BoardTask */
        BoardTask: {
            /** Id */
            id: string;
            /** Discussion Id */
            discussion_id: string;
            /**
             * Home Id
             * @description The channel or DM whose board it is on.
             */
            home_id: string;
            /** Number */
            number: number;
            /** Title */
            title: string;
            status: components["schemas"]["Status"];
            priority: components["schemas"]["Priority"];
            /** Assignee Id */
            assignee_id: string | null;
            /** Reviewer Id */
            reviewer_id: string | null;
            /** Creator Id */
            creator_id: string;
            /** Parent Id */
            parent_id: string | null;
            /**
             * Root Id
             * @description Its topmost ancestor, or itself.
             */
            root_id: string;
            /**
             * Source Id
             * @description The thread, channel or DM that announcements go to.
             */
            source_id: string;
            /**
             * Source Message Id
             * @description The message, or thread root, it came from.
             */
            source_message_id: string | null;
            /**
             * Blocked By
             * @description The tasks that it waits for, done ones too.
             */
            blocked_by: string[];
            /** Blocked Reason */
            blocked_reason: string;
            /**
             * Progress
             * @description The start of its latest checkpoint.
             */
            progress: string;
            /** Stalled */
            stalled: boolean;
            /** @description Null while it has no changes in git. */
            delivery: components["schemas"]["DeliveryState"] | null;
            /** Version */
            version: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
            /** Watching */
            watching: boolean;
            /** Read Seq */
            read_seq: number;
            /**
             * Last Seq
             * @description Of its discussion. Those past `read_seq` are unread.
             */
            last_seq: number;
        };
        /** BridgeHealth */
        BridgeHealth: {
            /**
             * Connected
             * @description Whether its socket answers, and messages are taken.
             */
            connected: boolean;
            /**
             * Refused
             * @description Whether the service refuses something until an admin mends it.
             * @default false
             */
            refused: boolean;
            /**
             * Problem
             * @description What is wrong, if that is known.
             */
            problem: string | null;
            /**
             * Waiting
             * @description Deliveries that are still to be made.
             */
            waiting: number;
            /**
             * Failed
             * @description Deliveries that were given up, whoever they were for.
             */
            failed: number;
        };
        /**
         * BriefChange
         * @description A change to a brief. What is left out stays.
         */
        BriefChange: {
            /** Title */
            title?: string | null;
            /** Instructions */
            instructions?: string | null;
            /** Inputs */
            inputs?: string | null;
            /** Output */
            output?: string | null;
            /** If Blocked */
            if_blocked?: string | null;
        };
        /** ChannelChange */
        ChannelChange: {
            /**
             * Expected
             * @description Fields as the caller last read them. If one has changed since, nothing is saved, and the answer is `edit_clash`.
             */
            expected?: {
                [key: string]: components["schemas"]["JsonValue"];
            } | null;
            /** Name */
            name?: string | null;
            /** Topic */
            topic?: string | null;
            /** Archived */
            archived?: boolean | null;
        };
        /** CheckWithLog */
        CheckWithLog: {
            state: components["schemas"]["CheckState"];
            /**
             * Head
             * @description Where the branch was. If it has moved since, this is old.
             */
            head: string;
            /**
             * Commit
             * @description What was checked: `head`, or its merge with the base.
             */
            commit: string;
            /** On Merge */
            on_merge: boolean;
            /**
             * Command
             * @default
             */
            command: string;
            unapproved: components["schemas"]["Unapproved"] | null;
            /**
             * At
             * Format: date-time
             */
            at: string;
            /**
             * Log
             * @description The end of what it printed.
             * @default
             */
            log: string;
        };
        /** Command */
        Command: {
            /** Text */
            text: string;
        };
        /** CommandAnswer */
        CommandAnswer: {
            /**
             * Text
             * @description Markdown, for the caller alone.
             */
            text: string;
            /**
             * Sessions
             * @description Those that the text lists.
             * @default []
             */
            sessions: components["schemas"]["Session"][];
            /**
             * Run Id
             * @description The run that the command started.
             */
            run_id: string | null;
        };
        /** CommandInfo */
        CommandInfo: {
            /**
             * Name
             * @description Without the slash.
             */
            name: string;
            /** Arguments */
            arguments: string;
            /** Purpose */
            purpose: string;
        };
        /** Commit */
        Commit: {
            /** Id */
            id: string;
            /** Message */
            message: string;
        };
        /**
         * Context
         * @enum {string}
         */
        Context: "main_line" | "thread" | "dm" | "task";
        /** Continuation */
        Continuation: {
            /** @description For a run that waits for a quota. It becomes the agent's engine. */
            engine?: components["schemas"]["Engine"] | null;
        };
        /**
         * Conversation
         * @description A conversation and the caller's place in it.
         */
        Conversation: {
            /** Id */
            id: string;
            kind: components["schemas"]["ConversationKind"];
            /**
             * Name
             * @description A channel's name, without `#`; a task's number; or empty.
             */
            name: string;
            /** Topic */
            topic: string;
            /** Private */
            private: boolean;
            /** Archived */
            archived: boolean;
            /**
             * Home Id
             * @description Its channel or DM: its own id, if it is one.
             */
            home_id: string;
            /**
             * Root Id
             * @description The message that carries this thread.
             */
            root_id: string | null;
            /**
             * Member Ids
             * @description A DM's members. Empty for the other kinds.
             */
            member_ids: string[];
            /** Creator Id */
            creator_id: string;
            /** Last Seq */
            last_seq: number;
            /** Last Message At */
            last_message_at: string | null;
            /**
             * Joined
             * @description Whether the caller is a member of its channel or DM.
             */
            joined: boolean;
            /**
             * Following
             * @description Whether the caller follows this thread or task.
             */
            following: boolean;
            /** Read Seq */
            read_seq: number;
            /**
             * Unread
             * @description `last_seq - read_seq`; 0 unless joined or followed.
             */
            unread: number;
        };
        /**
         * Cost
         * @description Tokens times their prices. It is no bill: a subscription or a discount is not known here.
         */
        Cost: {
            /**
             * Estimated Usd
             * @description Null: none of the tokens has a price.
             * @default 0
             */
            estimated_usd: number | null;
            /**
             * Unpriced Tokens
             * @description Those that the estimate leaves out.
             * @default 0
             */
            unpriced_tokens: number;
        };
        /** DayTotal */
        DayTotal: {
            tokens: components["schemas"]["Tokens"];
            cost: components["schemas"]["Cost"];
            /**
             * Day
             * Format: date
             * @description In the time zone of each agent's owner.
             */
            day: string;
        };
        /** DayUsage */
        DayUsage: {
            tokens: components["schemas"]["Tokens"];
            cost: components["schemas"]["Cost"];
            /**
             * Day
             * Format: date
             * @description In the time zone of each agent's owner.
             */
            day: string;
            /** Agent Id */
            agent_id: string;
        };
        /** Delivered */
        Delivered: {
            branch: components["schemas"]["Branch"];
            /**
             * Into
             * @description The branch that it was merged into.
             * @default
             */
            into: string;
            /** @description If set, nothing was done. */
            unapproved: components["schemas"]["Unapproved"] | null;
            /**
             * Problem
             * @description Why a push got no pull request, or an update is not the newest.
             * @default
             */
            problem: string;
        };
        /** Delivery */
        Delivery: {
            routing_mode: components["schemas"]["RoutingMode"];
            context: components["schemas"]["Context"];
            /**
             * Agents
             * @description Those addressed, then the others there.
             */
            agents: components["schemas"]["AgentDelivery"][];
            /**
             * Could Answer
             * @description For the reader's own plain message in a channel: what it may be meant for.
             * @default []
             */
            could_answer: components["schemas"]["OpenRequest"][];
        };
        /**
         * DeliveryFailure
         * @enum {string}
         */
        DeliveryFailure: "refused" | "expired" | "unconfirmed";
        /**
         * DeliveryOutcome
         * @enum {string}
         */
        DeliveryOutcome: "started" | "waiting" | "filtered" | "duplicate" | "skipped" | "blocked" | "rejected";
        /**
         * Diff
         * @description What merging a branch would deliver.
         */
        Diff: {
            /**
             * Files
             * @default []
             */
            files: components["schemas"]["FileDiff"][];
            /**
             * More Files
             * @description How many changed files are left out.
             * @default 0
             */
            more_files: number;
            /**
             * More Additions
             * @description In the files that are left out.
             * @default 0
             */
            more_additions: number;
            /**
             * More Deletions
             * @default 0
             */
            more_deletions: number;
            /**
             * Commits
             * @description The newest 50, newest first, less merges.
             * @default []
             */
            commits: components["schemas"]["Commit"][];
            /**
             * Left Out
             * @description What the worktree holds that no merge delivers, such as a repository.
             * @default []
             */
            left_out: string[];
        };
        /** DigestStatus */
        DigestStatus: {
            /**
             * Waiting Days
             * @description Those with records that no digest has read.
             */
            waiting_days: string[];
            /** Succeeded At */
            succeeded_at: string | null;
            /**
             * Failure
             * @description Why the latest digest failed, if it did.
             */
            failure: string | null;
        };
        /**
         * DiscussionWakes
         * @description Which agents a person's plain entry wakes. A mention always does.
         * @enum {string}
         */
        DiscussionWakes: "assignee_and_watchers" | "assignee" | "nobody";
        /** Draft */
        Draft: {
            /** Text */
            text: string;
            /**
             * Ask Agent Ids
             * @default []
             */
            ask_agent_ids?: string[];
            /** Refers To Id */
            refers_to_id?: string | null;
            /** Task Id */
            task_id?: string | null;
        };
        /** Eligibility */
        Eligibility: {
            /** Agent Id */
            agent_id: string;
            /** Handle */
            handle: string;
            /** @description Null if it is withheld from this agent. */
            basis: components["schemas"]["Basis"] | null;
        };
        /**
         * Empty
         * @description The body `{}`.
         */
        Empty: Record<string, never>;
        /** EngineProblem */
        EngineProblem: {
            engine: components["schemas"]["Engine"];
            /** Message */
            message: string;
        };
        /** ErrorBody */
        ErrorBody: {
            error: components["schemas"]["Problem"];
        };
        /** ExtensionNames */
        ExtensionNames: {
            /** Skills */
            skills: string[];
            /** Mcp Servers */
            mcp_servers: string[];
            /** Secrets */
            secrets: components["schemas"]["SecretName"][];
        };
        /** FailedDelivery */
        FailedDelivery: {
            /** Id */
            id: string;
            /**
             * Conversation Id
             * @description Of the message that it carries.
             */
            conversation_id: string | null;
            /** Message Id */
            message_id: string | null;
            /** Excerpt */
            excerpt: string;
            failure: components["schemas"]["DeliveryFailure"];
            /** Reason */
            reason: string;
            /**
             * Failed At
             * Format: date-time
             */
            failed_at: string;
        };
        /** Feishu */
        Feishu: {
            /** @description Null until an admin sets one up. */
            app: components["schemas"]["FeishuApp"] | null;
            /**
             * Linked At
             * @description When the caller linked their account.
             */
            linked_at: string | null;
            /**
             * @default {
             *       "scopes": [
             *         "im:message",
             *         "im:message:send_as_bot",
             *         "im:message.p2p_msg:readonly",
             *         "im:message.group_at_msg:readonly",
             *         "im:resource",
             *         "im:chat:readonly"
             *       ],
             *       "group_scope": "im:message.group_msg",
             *       "events": [
             *         "im.message.receive_v1",
             *         "im.chat.member.bot.deleted_v1",
             *         "im.chat.disbanded_v1"
             *       ],
             *       "callback": "card.action.trigger"
             *     }
             */
            needs: components["schemas"]["FeishuNeeds"];
        };
        /** FeishuApp */
        FeishuApp: {
            /** Bot Name */
            bot_name: string;
            health: components["schemas"]["BridgeHealth"];
            /** App Id */
            app_id: string;
            /** Domain */
            domain: string;
        };
        /**
         * FeishuNeeds
         * @description What the app must be given in the developer console.
         */
        FeishuNeeds: {
            /**
             * Scopes
             * @default [
             *       "im:message",
             *       "im:message:send_as_bot",
             *       "im:message.p2p_msg:readonly",
             *       "im:message.group_at_msg:readonly",
             *       "im:resource",
             *       "im:chat:readonly"
             *     ]
             */
            scopes: string[];
            /**
             * Group Scope
             * @description Without it, groups must mention the bot.
             * @default im:message.group_msg
             */
            group_scope: string;
            /**
             * Events
             * @default [
             *       "im.message.receive_v1",
             *       "im.chat.member.bot.deleted_v1",
             *       "im.chat.disbanded_v1"
             *     ]
             */
            events: string[];
            /**
             * Callback
             * @default card.action.trigger
             */
            callback: string;
        };
        /** FeishuSetup */
        FeishuSetup: {
            /** App Id */
            app_id: string;
            /** App Secret */
            app_secret: string;
            /**
             * Domain
             * @description `feishu`, `lark`, or the address of a private deployment.
             * @default https://open.feishu.cn
             */
            domain?: string;
        };
        /** FileDiff */
        FileDiff: {
            /** Path */
            path: string;
            /**
             * Old Path
             * @description If it was renamed.
             */
            old_path: string | null;
            /** Additions */
            additions: number;
            /** Deletions */
            deletions: number;
            /**
             * Binary
             * @default false
             */
            binary: boolean;
            /**
             * Diff
             * @description Unified diff hunks.
             */
            diff: string;
            /**
             * Truncated
             * @default false
             */
            truncated: boolean;
        };
        /**
         * Finished
         * @description A task that was closed, or else a run that gave an answer outside any task.
         */
        Finished: {
            /** Task Id */
            task_id: string | null;
            task: components["schemas"]["Task"] | null;
            run: components["schemas"]["Run"] | null;
            /** @description The entry that closed the task, or the answer. */
            message: components["schemas"]["Message"] | null;
            /**
             * Finished At
             * Format: date-time
             */
            finished_at: string;
            /** @description By its task and those below it, or else by its run. Null if the caller sees none. */
            used: components["schemas"]["Used"] | null;
        };
        /** Firing */
        Firing: {
            /** Id */
            id: string;
            /** Schedule Id */
            schedule_id: string;
            /**
             * Due At
             * Format: date-time
             */
            due_at: string;
            outcome: components["schemas"]["FiringOutcome"];
            /**
             * Count
             * @description How many occurrences in a row, from `due_at`, it stands for.
             */
            count: number;
            /** By Hand */
            by_hand: boolean;
            /**
             * Explanation
             * @description Why it was blocked.
             */
            explanation: string;
            run: components["schemas"]["Run"] | null;
            result: components["schemas"]["Message"] | null;
        };
        /**
         * FiringOutcome
         * @enum {string}
         */
        FiringOutcome: "started" | "missed" | "skipped" | "blocked";
        /** FollowedThread */
        FollowedThread: {
            thread: components["schemas"]["Conversation"];
            root: components["schemas"]["Message"];
        };
        /** FollowedThreads */
        FollowedThreads: {
            /** Items */
            items: components["schemas"]["FollowedThread"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
            /**
             * Unread
             * @description How many followed threads have unread replies, on any page.
             */
            unread: number;
        };
        /**
         * ForgeChange
         * @description What is left out stays.
         */
        ForgeChange: {
            /**
             * Approve
             * @description An `Unapproved.fingerprint`.
             */
            approve?: string | null;
            /** Read Writers */
            read_writers?: boolean | null;
            /** Trust Writers */
            trust_writers?: boolean | null;
            /** Open Pull Requests */
            open_pull_requests?: boolean | null;
            /** Push Fixes */
            push_fixes?: boolean | null;
            /** Auto Merge */
            auto_merge?: boolean | null;
        };
        /**
         * ForgeKind
         * @enum {string}
         */
        ForgeKind: "github" | "gitea";
        /**
         * ForgePolicy
         * @description All that is in force, from those choices and from the approved lines of `ally.toml`.
         */
        ForgePolicy: {
            /**
             * Read Writers
             * @description Agents read people with write access.
             * @default true
             */
            read_writers: boolean;
            /**
             * Trust Writers
             * @description Else their words start untrusted runs.
             * @default false
             */
            trust_writers: boolean;
            /**
             * Open Pull Requests
             * @default false
             */
            open_pull_requests: boolean;
            /**
             * Push Fixes
             * @default false
             */
            push_fixes: boolean;
            /**
             * Auto Merge
             * @default false
             */
            auto_merge: boolean;
            /**
             * Label
             * @description An issue that gets it becomes a task.
             * @default
             */
            label: string;
            /**
             * Read
             * @description Other accounts that agents read.
             * @default []
             */
            read: string[];
            /**
             * Trust
             * @description Other accounts that they read and trust.
             * @default []
             */
            trust: string[];
        };
        /** GrantTerms */
        GrantTerms: {
            /** Expires At */
            expires_at?: string | null;
        };
        /**
         * Handover
         * @description What `ally session open` needs to continue a session in the engine's own terminal UI.
         */
        Handover: {
            /** Machine Id */
            machine_id: string;
            /** Machine Name */
            machine_name: string;
            engine: components["schemas"]["Engine"];
            workdir: components["schemas"]["Selector"];
            /** Engine Session Id */
            engine_session_id: string;
        };
        /** Health */
        Health: {
            /** Ready */
            ready: boolean;
        };
        /** HistoryIntegrity */
        HistoryIntegrity: {
            overall: components["schemas"]["Integrity"];
            current: components["schemas"]["Integrity"];
            archived: components["schemas"]["Integrity"];
        };
        /**
         * HistoryKind
         * @enum {string}
         */
        HistoryKind: "discussion" | "checkpoint" | "artifact" | "activity" | "review";
        /**
         * HookChange
         * @description A change to a hook. What is left out stays. Null takes `signature` away.
         */
        HookChange: {
            /**
             * Expected
             * @description Fields as the caller last read them. If one has changed since, nothing is saved, and the answer is `edit_clash`.
             */
            expected?: {
                [key: string]: components["schemas"]["JsonValue"];
            } | null;
            brief?: components["schemas"]["BriefChange"] | null;
            /** Opens Task */
            opens_task?: boolean | null;
            signature?: components["schemas"]["Signature"] | null;
            /**
             * Signing Secret
             * @description Default: a new one, if `signature` is given.
             */
            signing_secret?: string | null;
            filter?: components["schemas"]["HookFilter"] | null;
            /**
             * Trusted
             * @description Only the agent's owner can set it.
             */
            trusted?: boolean | null;
            /** Paused */
            paused?: boolean | null;
        };
        /** HookDelivery */
        HookDelivery: {
            /** Id */
            id: string;
            outcome: components["schemas"]["DeliveryOutcome"];
            /** Hook Id */
            hook_id: string;
            /**
             * Received At
             * Format: date-time
             */
            received_at: string;
            /**
             * Key
             * @description The id that its sender gave it.
             */
            key: string | null;
            /**
             * Event
             * @description From its event header.
             */
            event: string | null;
            /**
             * Size
             * @description In bytes, as it arrived.
             */
            size: number;
            /**
             * Shortened
             * @description Its agent is given only its start and its end.
             */
            shortened: boolean;
            /**
             * Replayable
             * @description Whether its body is kept.
             */
            replayable: boolean;
            /** Replay Of Id */
            replay_of_id: string | null;
            /**
             * Explanation
             * @description Why it was filtered, blocked or rejected.
             */
            explanation: string;
            /**
             * Task Id
             * @description The task that it opened.
             */
            task_id: string | null;
            run: components["schemas"]["Run"] | null;
            result: components["schemas"]["Message"] | null;
        };
        /** HookDeliveryDetail */
        HookDeliveryDetail: {
            /** Id */
            id: string;
            outcome: components["schemas"]["DeliveryOutcome"];
            /** Hook Id */
            hook_id: string;
            /**
             * Received At
             * Format: date-time
             */
            received_at: string;
            /**
             * Key
             * @description The id that its sender gave it.
             */
            key: string | null;
            /**
             * Event
             * @description From its event header.
             */
            event: string | null;
            /**
             * Size
             * @description In bytes, as it arrived.
             */
            size: number;
            /**
             * Shortened
             * @description Its agent is given only its start and its end.
             */
            shortened: boolean;
            /**
             * Replayable
             * @description Whether its body is kept.
             */
            replayable: boolean;
            /** Replay Of Id */
            replay_of_id: string | null;
            /**
             * Explanation
             * @description Why it was filtered, blocked or rejected.
             */
            explanation: string;
            /**
             * Task Id
             * @description The task that it opened.
             */
            task_id: string | null;
            run: components["schemas"]["Run"] | null;
            result: components["schemas"]["Message"] | null;
            /** Body */
            body: string | null;
        };
        /** HookReceipt */
        HookReceipt: {
            /** Id */
            id: string;
            outcome: components["schemas"]["DeliveryOutcome"];
        };
        /** Imported */
        Imported: {
            task: components["schemas"]["TaskDetail"];
            /**
             * Is New
             * @description False if it had been imported before.
             */
            is_new: boolean;
            /**
             * Withheld Id
             * @description Its text, if that waits to be released.
             */
            withheld_id: string | null;
        };
        /** Inbox */
        Inbox: {
            /** Items */
            items: components["schemas"]["InboxItem"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
            /**
             * Waiting
             * @description How many entries are not done, on any page.
             */
            waiting: number;
        };
        /** InboxChange */
        InboxChange: {
            /** Done */
            done: boolean;
        };
        /** InboxItem */
        InboxItem: {
            /** Id */
            id: string;
            kind: components["schemas"]["InboxKind"];
            /** Conversation Id */
            conversation_id: string;
            /** Home Id */
            home_id: string;
            /**
             * From Id
             * @description The member who caused it.
             */
            from_id: string;
            /**
             * Message Id
             * @description The mention, or the notice.
             */
            message_id: string | null;
            /** Run Id */
            run_id: string | null;
            /** Approval Id */
            approval_id: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Done */
            done: boolean;
            message: components["schemas"]["Message"] | null;
            /** Task Id */
            task_id: string | null;
            /** @description The task that it is about, if there is one. */
            task: components["schemas"]["Task"] | null;
        };
        /**
         * Integrity
         * @description How complete a history of subagents is, from best to worst.
         * @enum {string}
         */
        Integrity: "complete" | "partial" | "unknown" | "failed";
        /** IssuedToken */
        IssuedToken: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** @default full */
            scope: components["schemas"]["TokenScope"];
            /**
             * Conversation Ids
             * @description Null: all of its member's.
             */
            conversation_ids: string[] | null;
            /** Expires At */
            expires_at: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Current
             * @description Whether this request was made with it.
             */
            current: boolean;
            /**
             * Browser
             * @description Whether it is a browser's: a new password ends it.
             * @default false
             */
            browser: boolean;
            /**
             * Token
             * @description Shown this once.
             */
            token: string;
        };
        /** Joining */
        Joining: {
            /** Code */
            code: string;
            /** Handle */
            handle: string;
            /** Password */
            password: string;
            /** Display Name */
            display_name?: string | null;
            /**
             * Timezone
             * @default UTC
             * @example Asia/Shanghai
             */
            timezone?: string;
            /** @default en */
            language?: components["schemas"]["Language"];
            /**
             * Switch Account
             * @description Needed in a browser that is signed in as someone else, whom it signs out.
             * @default false
             */
            switch_account?: boolean;
        };
        JsonValue: unknown;
        /** Limits */
        Limits: {
            /** Message Bytes */
            message_bytes: number;
            /** File Bytes */
            file_bytes: number;
        };
        /** LineComment */
        LineComment: {
            /** File */
            file: string;
            /**
             * First Line
             * @description In the file as it now is.
             */
            first_line: number;
            /** Last Line */
            last_line?: number | null;
            /** Text */
            text: string;
        };
        /**
         * Link
         * @description An invite (`/join#CODE`) or a sign-in link (`/welcome#CODE`). It works once.
         */
        Link: {
            /** Code */
            code: string;
            /** Url */
            url: string;
            /**
             * Expires At
             * Format: date-time
             */
            expires_at: string;
            /**
             * Local Only
             * @description It opens only on the server's own computer.
             * @default false
             */
            local_only: boolean;
        };
        /** LinkCode */
        LinkCode: {
            /**
             * Code
             * @description To send to the bot in a private chat. It works once.
             */
            code: string;
            /**
             * Expires At
             * Format: date-time
             */
            expires_at: string;
        };
        /**
         * LinkPreview
         * @description What using a link would do.
         */
        LinkPreview: {
            purpose: components["schemas"]["LinkPurpose"];
            /**
             * Workspace
             * @description Its name.
             */
            workspace: string;
            /**
             * Handle
             * @description Whom it signs in. Null for an invite.
             */
            handle: string | null;
            /** @description Whom this browser is signed in as, if someone else. */
            replaces: components["schemas"]["Me"] | null;
            /**
             * @default {
             *       "passwords": true
             *     }
             */
            methods: components["schemas"]["SignInMethods"];
        };
        /**
         * LinkPurpose
         * @enum {string}
         */
        LinkPurpose: "invite" | "sign_in" | "reset";
        /** LinkSignIn */
        LinkSignIn: {
            /** Code */
            code: string;
            /**
             * Switch Account
             * @description Needed in a browser that is signed in as someone else, whom it signs out.
             * @default false
             */
            switch_account?: boolean;
        };
        /** LinkToPreview */
        LinkToPreview: {
            /** Code */
            code: string;
        };
        /** Memory */
        Memory: {
            /**
             * Entries
             * @description The core, the topics, and the latest notes.
             */
            entries: components["schemas"]["MemoryEntry"][];
            /** Files */
            files: components["schemas"]["MemoryFile"][];
            /** Core Bytes */
            core_bytes: number;
            /** Core Limit Bytes */
            core_limit_bytes: number;
            digest: components["schemas"]["DigestStatus"];
            loss: components["schemas"]["MemoryLoss"] | null;
        };
        /** MemoryChange */
        MemoryChange: {
            forgotten: components["schemas"]["MemoryEntry"] | null;
            added: components["schemas"]["MemoryEntry"] | null;
        };
        /** MemoryCorrection */
        MemoryCorrection: {
            /** Text */
            text: string;
        };
        /** MemoryEdit */
        MemoryEdit: {
            /** Text */
            text: string;
            /**
             * If Version
             * @description The edit is refused if the file has changed since.
             */
            if_version: string;
        };
        /** MemoryEntry */
        MemoryEntry: {
            /**
             * Id
             * @description Follows from its text, so a corrected entry has a new one.
             */
            id: string;
            /**
             * Number
             * @description Its place in the list, as `/memory forget N` takes it.
             */
            number: number;
            /** File Id */
            file_id: string;
            /**
             * Subject
             * @description The heading that it stands under.
             */
            subject: string;
            /** Text */
            text: string;
            writer: components["schemas"]["Writer"];
            /**
             * Everywhere
             * @description If not, it is given only where every reader could read what it came from.
             */
            everywhere: boolean;
            /**
             * Sources
             * @description The archive records that it rests on.
             */
            sources: string[];
        };
        /** MemoryFile */
        MemoryFile: {
            /**
             * Id
             * @description `core`, `topic-NAME` or `daily-YYYY-MM-DD`.
             */
            id: string;
            kind: components["schemas"]["MemoryFileKind"];
            /**
             * Path
             * @description Within the project.
             */
            path: string;
        };
        /**
         * MemoryFileKind
         * @enum {string}
         */
        MemoryFileKind: "core" | "topic" | "daily";
        /**
         * MemoryLoss
         * @description What has vanished from the project's folder, and can be restored from the Ally home.
         */
        MemoryLoss: {
            /**
             * At
             * Format: date-time
             * @description When that was noticed.
             */
            at: string;
            /** Entries */
            entries: number;
            /**
             * Days
             * @description Of the archive.
             */
            days: number;
        };
        /** MemoryText */
        MemoryText: {
            /** Text */
            text: string;
            /**
             * Version
             * @description To be sent back with an edit.
             */
            version: string;
        };
        /** MemoryVersion */
        MemoryVersion: {
            /**
             * Number
             * @description Counts from 1 for each file.
             */
            number: number;
            /**
             * At
             * Format: date-time
             */
            at: string;
            writer: components["schemas"]["Writer"];
        };
        /** MentionCandidate */
        MentionCandidate: {
            member: components["schemas"]["Member"];
            /**
             * Present
             * @description Whether they are a member of the channel or DM.
             */
            present: boolean;
        };
        /** MessageChange */
        MessageChange: {
            /**
             * Expected
             * @description Fields as the caller last read them. If one has changed since, nothing is saved, and the answer is `edit_clash`.
             */
            expected?: {
                [key: string]: components["schemas"]["JsonValue"];
            } | null;
            /** Text */
            text: string;
        };
        /** ModelUsage */
        ModelUsage: {
            tokens: components["schemas"]["Tokens"];
            cost: components["schemas"]["Cost"];
            /**
             * Model
             * @description As its engine names it, or `unknown`.
             */
            model: string;
        };
        /**
         * Need
         * @description An inbox entry, or something that waits with none. Then `id` is its task's or approval's.
         */
        Need: {
            /** Id */
            id: string;
            kind: components["schemas"]["InboxKind"];
            /** Conversation Id */
            conversation_id: string;
            /** Home Id */
            home_id: string;
            /**
             * From Id
             * @description The member who caused it.
             */
            from_id: string;
            /**
             * Message Id
             * @description The mention, or the notice.
             */
            message_id: string | null;
            /** Run Id */
            run_id: string | null;
            /** Approval Id */
            approval_id: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Done */
            done: boolean;
            message: components["schemas"]["Message"] | null;
            /** Task Id */
            task_id: string | null;
            /** @description The task that it is about, if there is one. */
            task: components["schemas"]["Task"] | null;
            /** @description If the caller can answer it. */
            approval: components["schemas"]["Approval"] | null;
            /**
             * Stays
             * @description It goes once it is dealt with, and not by being marked done.
             */
            stays: boolean;
            /** @description By its task and those below it, or else by its run. Null if the caller sees none. */
            used: components["schemas"]["Used"] | null;
        };
        /** NewAddress */
        NewAddress: {
            /** Url */
            url: string;
            /**
             * Tailnet
             * @description Whether only devices on a tailnet reach it.
             * @default false
             */
            tailnet?: boolean;
            /**
             * Names Clients
             * @description Whether the proxy sets `X-Forwarded-For`, whatever its client sent.
             * @default false
             */
            names_clients?: boolean;
            /**
             * Preview Url
             * @description A template, as in ALLY_PREVIEW_URL.
             */
            preview_url?: string | null;
            /**
             * Preview Ports
             * @description If the proxy passes only some: the server's ports, each with its `{port}`.
             * @default {}
             */
            preview_ports?: {
                [key: string]: number;
            };
        };
        /** NewAgent */
        NewAgent: {
            /** Handle */
            handle: string;
            /** Machine Id */
            machine_id: string;
            engine: components["schemas"]["Engine"];
            /**
             * Project Id
             * @description Default: a new, empty project.
             */
            project_id?: string | null;
            /** Display Name */
            display_name?: string | null;
            /**
             * Description
             * @default
             */
            description?: string;
            /**
             * Instructions
             * @default
             */
            instructions?: string;
            /** @default private */
            visibility?: components["schemas"]["Visibility"];
            /** @default owner */
            open_to?: components["schemas"]["OpenTo"];
            /** @default ask */
            permission?: components["schemas"]["Permission"];
            /**
             * Sealed
             * @default false
             */
            sealed?: boolean;
            /** Model */
            model?: string | null;
            mode?: components["schemas"]["Mode"] | null;
            /** Daily Token Budget */
            daily_token_budget?: number | null;
            /** Daily Cost Budget */
            daily_cost_budget?: number | null;
        };
        /** NewAnnouncement */
        NewAnnouncement: {
            kind: components["schemas"]["AnnouncementKind"];
            /** Text */
            text: string;
            /**
             * File Ids
             * @default []
             */
            file_ids?: string[];
        };
        /** NewArtifact */
        NewArtifact: {
            kind: components["schemas"]["ArtifactKind"];
            /** Title */
            title: string;
            /** Url */
            url?: string | null;
            /** File Id */
            file_id?: string | null;
        };
        /** NewChannel */
        NewChannel: {
            /** Name */
            name: string;
            /**
             * Private
             * @default false
             */
            private?: boolean;
            /**
             * Topic
             * @default
             */
            topic?: string;
        };
        /** NewCheckpoint */
        NewCheckpoint: {
            /** Text */
            text: string;
            /**
             * Focus
             * @default
             */
            focus?: string;
            /**
             * Next Step
             * @default
             */
            next_step?: string;
        };
        /** NewCodeReview */
        NewCodeReview: {
            /** Agent Id */
            agent_id: string;
            /**
             * @default {
             *       "scope": "uncommitted"
             *     }
             */
            target?: components["schemas"]["ReviewTarget"];
        };
        /**
         * NewCommentedReview
         * @description A review with comments on lines.
         *
         *     With comments, changes can be requested of a task that is not in review.
         */
        NewCommentedReview: {
            verdict: components["schemas"]["ReviewVerdict"];
            /**
             * Text
             * @description The findings. Needed with `request_changes`.
             * @default
             */
            text?: string;
            /**
             * Comments
             * @default []
             */
            comments?: components["schemas"]["LineComment"][];
            /**
             * Head
             * @description Refuse if its branch is no longer at this.
             */
            head?: string | null;
        };
        /** NewDigest */
        NewDigest: {
            /**
             * Kind
             * @description `now` takes in today too.
             * @default now
             * @enum {string}
             */
            kind?: "now" | "rebuild";
        };
        /** NewDm */
        NewDm: {
            /**
             * Member Ids
             * @description The caller is implied.
             */
            member_ids: string[];
        };
        /** NewHook */
        NewHook: {
            /** Agent Id */
            agent_id: string;
            /** Conversation Id */
            conversation_id: string;
            brief: components["schemas"]["Brief"];
            /**
             * Opens Task
             * @description Open a task for the agent, in place of a run.
             * @default false
             */
            opens_task?: boolean;
            signature?: components["schemas"]["Signature"] | null;
            /**
             * Signing Secret
             * @description Default: a new one.
             */
            signing_secret?: string | null;
            /**
             * @default {
             *       "events": [],
             *       "fields": {},
             *       "unless": {}
             *     }
             */
            filter?: components["schemas"]["HookFilter"];
            /**
             * Trusted
             * @description Only the agent's owner can set it.
             * @default false
             */
            trusted?: boolean;
        };
        /** NewImport */
        NewImport: {
            /**
             * Url
             * @description Of an issue or a pull request.
             */
            url: string;
            /**
             * Agent Id
             * @description One of the caller's, whose project is on that forge.
             */
            agent_id: string;
        };
        /** NewMachine */
        NewMachine: {
            /** Name */
            name: string;
        };
        /** NewMembership */
        NewMembership: {
            /** Member Id */
            member_id: string;
        };
        /** NewMemoryEntry */
        NewMemoryEntry: {
            /** Text */
            text: string;
            /** Subject */
            subject?: string | null;
        };
        /** NewMerge */
        NewMerge: {
            /**
             * Approve
             * @description An `Unapproved.fingerprint`.
             */
            approve?: string | null;
            /**
             * Head
             * @description Refuse if the branch is no longer at this.
             */
            head?: string | null;
            /**
             * Squash
             * @default false
             */
            squash?: boolean;
            /**
             * Skip Check
             * @default false
             */
            skip_check?: boolean;
            /**
             * Approve Task
             * @description Also record the task as approved.
             * @default false
             */
            approve_task?: boolean;
            /**
             * Wait
             * @description If false, the answer comes once the merge is queued.
             * @default true
             */
            wait?: boolean;
        };
        /** NewMessage */
        NewMessage: {
            /** Text */
            text: string;
            /** Client Id */
            client_id?: string | null;
            /**
             * File Ids
             * @default []
             */
            file_ids?: string[];
            /**
             * Ask Agent Ids
             * @description As if they were mentioned.
             * @default []
             */
            ask_agent_ids?: string[];
            /**
             * Confirm Broadcast
             * @default false
             */
            confirm_broadcast?: boolean;
            /**
             * Task Id
             * @description The active task of the runs that this wakes.
             */
            task_id?: string | null;
            /**
             * Also To Task Id
             * @description Adds it to this task's discussion too.
             */
            also_to_task_id?: string | null;
            /**
             * Refers To Id
             * @description A message of the same channel or DM, such as a decision request.
             */
            refers_to_id?: string | null;
        };
        /** NewPreview */
        NewPreview: {
            /**
             * Approve
             * @description An `Unapproved.fingerprint`.
             */
            approve?: string | null;
        };
        /** NewPrice */
        NewPrice: {
            /** Model */
            model: string;
            /**
             * Input
             * @description US dollars for a million tokens.
             */
            input: number;
            /**
             * Output
             * @description US dollars for a million tokens.
             */
            output: number;
            /**
             * Cached
             * @description Default: as `input`.
             */
            cached?: number | null;
            /**
             * Cache Write
             * @description Default: as `input`.
             */
            cache_write?: number | null;
        };
        /** NewProject */
        NewProject: {
            /** Machine Id */
            machine_id: string;
            /** Name */
            name: string;
            /**
             * Repository
             * @description Its first commit, so that a task gets a worktree before its daemon says.
             */
            repository?: string | null;
        };
        /** NewPush */
        NewPush: {
            /**
             * Approve
             * @description An `Unapproved.fingerprint`.
             */
            approve?: string | null;
            /**
             * Head
             * @description Refuse if the branch is no longer at this.
             */
            head?: string | null;
            /**
             * Push Fixes
             * @description Whether fixes may follow unasked. Default: as before, or the project's.
             */
            push_fixes?: boolean | null;
        };
        /**
         * NewPushSubscription
         * @description A browser's subscription, as its `PushSubscription` gives it. The keys are in base64url.
         */
        NewPushSubscription: {
            /** Endpoint */
            endpoint: string;
            /** P256Dh */
            p256dh: string;
            /** Auth */
            auth: string;
        };
        /** NewQuotes */
        NewQuotes: {
            /** Message Ids */
            message_ids: string[];
            /**
             * Note
             * @description Sent after the quotes, as a message of the sharer's own.
             * @default
             */
            note?: string;
            /**
             * Combine
             * @description One quote for all the sources, not one for each.
             * @default false
             */
            combine?: boolean;
            /**
             * Excerpt
             * @description The part to quote of one source.
             */
            excerpt?: string | null;
            /** Client Id */
            client_id?: string | null;
            /**
             * Confirm Broadcast
             * @default false
             */
            confirm_broadcast?: boolean;
        };
        /** NewRelease */
        NewRelease: {
            /**
             * Trusted
             * @description If not, it starts an untrusted guest's run.
             * @default false
             */
            trusted?: boolean;
        };
        /** NewReviewRequest */
        NewReviewRequest: {
            /** Reviewer Id */
            reviewer_id: string;
            /**
             * Text
             * @default
             */
            text?: string;
        };
        /** NewSchedule */
        NewSchedule: {
            /** Agent Id */
            agent_id: string;
            /** Conversation Id */
            conversation_id: string;
            when: components["schemas"]["When"];
            brief: components["schemas"]["Brief"];
        };
        /** NewSession */
        NewSession: {
            /** Agent Id */
            agent_id: string;
            /** Title */
            title?: string | null;
            mode?: components["schemas"]["Mode"] | null;
        };
        /** NewSubscription */
        NewSubscription: {
            /** Conversation Id */
            conversation_id?: string | null;
            /** Project Id */
            project_id?: string | null;
            /** @default daily */
            period?: components["schemas"]["Period"];
            /**
             * Hour
             * @description In the caller's time zone.
             * @default 18
             */
            hour?: number;
            /**
             * Weekday
             * @description Of a weekly one. Monday is 1.
             * @default 5
             */
            weekday?: number;
        };
        /** NewTarget */
        NewTarget: {
            /** Task Id */
            task_id: string;
            /**
             * Reason
             * @default
             */
            reason?: string;
        };
        /** NewTask */
        NewTask: {
            /** Title */
            title: string;
            /**
             * Description
             * @default
             */
            description?: string;
            /** @default normal */
            priority?: components["schemas"]["Priority"];
            /** Assignee Id */
            assignee_id?: string | null;
            /** Parent Id */
            parent_id?: string | null;
            /**
             * Blocked By
             * @default []
             */
            blocked_by?: string[];
            /**
             * Source Message Id
             * @description A message in that conversation.
             */
            source_message_id?: string | null;
            /**
             * Message Ids
             * @description Messages of the same channel or DM to refer to.
             * @default []
             */
            message_ids?: string[];
            /**
             * Urls
             * @default []
             */
            urls?: string[];
            /** @description Default: its parent's. */
            provider?: components["schemas"]["Provider"] | null;
            /**
             * Branch
             * @description An existing branch to go on with.
             */
            branch?: string | null;
            /** Model */
            model?: string | null;
            mode?: components["schemas"]["Mode"] | null;
            /** Cost Budget */
            cost_budget?: number | null;
            /** Client Id */
            client_id?: string | null;
        };
        /** NewTerminalSignIn */
        NewTerminalSignIn: {
            /**
             * Workspace
             * @description Its name. Default: the server's first.
             */
            workspace?: string | null;
        };
        /** NewToken */
        NewToken: {
            /** Name */
            name: string;
            /** @default full */
            scope?: components["schemas"]["TokenScope"];
            /**
             * Conversation Ids
             * @description The only channels and DMs that it reaches, with their threads and tasks.
             */
            conversation_ids?: string[] | null;
            /**
             * Expires At
             * @description Default: when the calling token does.
             */
            expires_at?: string | null;
        };
        /** NewWake */
        NewWake: {
            /** Agent Id */
            agent_id: string;
        };
        /** NewWorkspace */
        NewWorkspace: {
            /** Name */
            name: string;
        };
        /** Newcomer */
        Newcomer: {
            /**
             * Workspace
             * @description Its name.
             */
            workspace: string;
            /** Account */
            account: string;
            /**
             * Handle
             * @description A suggestion, which can be empty or taken.
             */
            handle: string;
            /** Display Name */
            display_name: string;
        };
        /** NotificationChange */
        NotificationChange: {
            /**
             * Expected
             * @description Fields as the caller last read them. If one has changed since, nothing is saved, and the answer is `edit_clash`.
             */
            expected?: {
                [key: string]: components["schemas"]["JsonValue"];
            } | null;
            level: components["schemas"]["NotificationLevel"];
        };
        /**
         * NotificationLevel
         * @description What of a task enters a person's inbox. An assignment or a review request always does.
         * @enum {string}
         */
        NotificationLevel: "all" | "mentions" | "muted";
        /**
         * OpenRequest
         * @description What an agent has asked of the reader, or the exchange that they have just had with it.
         */
        OpenRequest: {
            /**
             * Id
             * @description The message that asks, or else the exchange's last.
             */
            id: string;
            /** Asks */
            asks: boolean;
            /** Agent Id */
            agent_id: string;
            /** Handle */
            handle: string;
            announcement: components["schemas"]["AnnouncementKind"] | null;
            /** Task Number */
            task_number: number | null;
        };
        /**
         * Output
         * @description A task's settings for what agents post and who is woken.
         *
         *     A subtask starts with its parent's.
         */
        Output: {
            /**
             * Announcements
             * @description The kinds that agents may announce.
             * @default [
             *       "milestone",
             *       "blocker",
             *       "decision_request",
             *       "review_request",
             *       "artifact",
             *       "completion"
             *     ]
             */
            announcements: components["schemas"]["AnnouncementKind"][];
            /**
             * Replies In Source
             * @default false
             */
            replies_in_source: boolean;
            /** @default assignee_and_watchers */
            discussion_wakes: components["schemas"]["DiscussionWakes"];
        };
        /** OutputChange */
        OutputChange: {
            /**
             * Expected
             * @description Fields as the caller last read them. If one has changed since, nothing is saved, and the answer is `edit_clash`.
             */
            expected?: {
                [key: string]: components["schemas"]["JsonValue"];
            } | null;
            /** Announcements */
            announcements?: components["schemas"]["AnnouncementKind"][] | null;
            /** Replies In Source */
            replies_in_source?: boolean | null;
            discussion_wakes?: components["schemas"]["DiscussionWakes"] | null;
        };
        /** Page[Agent] */
        Page_Agent_: {
            /** Items */
            items: components["schemas"]["Agent"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[Approval] */
        Page_Approval_: {
            /** Items */
            items: components["schemas"]["Approval"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[ArchiveRecord] */
        Page_ArchiveRecord_: {
            /** Items */
            items: components["schemas"]["ArchiveRecord"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[AuditEntry] */
        Page_AuditEntry_: {
            /** Items */
            items: components["schemas"]["AuditEntry"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[Binding] */
        Page_Binding_: {
            /** Items */
            items: components["schemas"]["Binding"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[BoardTask] */
        Page_BoardTask_: {
            /** Items */
            items: components["schemas"]["BoardTask"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[Branch] */
        Page_Branch_: {
            /** Items */
            items: components["schemas"]["Branch"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[CommandInfo] */
        Page_CommandInfo_: {
            /** Items */
            items: components["schemas"]["CommandInfo"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[Conversation] */
        Page_Conversation_: {
            /** Items */
            items: components["schemas"]["Conversation"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[Eligibility] */
        Page_Eligibility_: {
            /** Items */
            items: components["schemas"]["Eligibility"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[FailedDelivery] */
        Page_FailedDelivery_: {
            /** Items */
            items: components["schemas"]["FailedDelivery"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[Firing] */
        Page_Firing_: {
            /** Items */
            items: components["schemas"]["Firing"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[Grant] */
        Page_Grant_: {
            /** Items */
            items: components["schemas"]["Grant"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[HookDelivery] */
        Page_HookDelivery_: {
            /** Items */
            items: components["schemas"]["HookDelivery"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[Hook] */
        Page_Hook_: {
            /** Items */
            items: components["schemas"]["Hook"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[Machine] */
        Page_Machine_: {
            /** Items */
            items: components["schemas"]["Machine"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[Member] */
        Page_Member_: {
            /** Items */
            items: components["schemas"]["Member"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[MemoryVersion] */
        Page_MemoryVersion_: {
            /** Items */
            items: components["schemas"]["MemoryVersion"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[MentionCandidate] */
        Page_MentionCandidate_: {
            /** Items */
            items: components["schemas"]["MentionCandidate"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[Message] */
        Page_Message_: {
            /** Items */
            items: components["schemas"]["Message"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[Price] */
        Page_Price_: {
            /** Items */
            items: components["schemas"]["Price"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[ProjectStatus] */
        Page_ProjectStatus_: {
            /** Items */
            items: components["schemas"]["ProjectStatus"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[Project] */
        Page_Project_: {
            /** Items */
            items: components["schemas"]["Project"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[Run] */
        Page_Run_: {
            /** Items */
            items: components["schemas"]["Run"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[Schedule] */
        Page_Schedule_: {
            /** Items */
            items: components["schemas"]["Schedule"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[Subscription] */
        Page_Subscription_: {
            /** Items */
            items: components["schemas"]["Subscription"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[Target] */
        Page_Target_: {
            /** Items */
            items: components["schemas"]["Target"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[Task] */
        Page_Task_: {
            /** Items */
            items: components["schemas"]["Task"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** Page[Token] */
        Page_Token_: {
            /** Items */
            items: components["schemas"]["Token"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
        };
        /** PasswordChange */
        PasswordChange: {
            /** Password */
            password: string;
            /**
             * Current Password
             * @description Needed once there is one.
             */
            current_password?: string | null;
            /**
             * Revoke Tokens
             * @description Revoke all other tokens, and not only those of other browsers.
             * @default false
             */
            revoke_tokens?: boolean;
        };
        /** PasswordReset */
        PasswordReset: {
            /**
             * End Now
             * @description End the password and every sign-in now, and not when the link is used.
             * @default false
             */
            end_now?: boolean;
        };
        /** PasswordSignIn */
        PasswordSignIn: {
            /** Handle */
            handle: string;
            /** Password */
            password: string;
            /**
             * Workspace
             * @description Its name. Default: the server's first.
             */
            workspace?: string | null;
        };
        /**
         * Period
         * @enum {string}
         */
        Period: "daily" | "weekly";
        /** PersonUsage */
        PersonUsage: {
            tokens: components["schemas"]["Tokens"];
            cost: components["schemas"]["Cost"];
            /**
             * Person Id
             * @description Who asked for the runs.
             */
            person_id: string;
        };
        /**
         * PhoneLink
         * @description A sign-in link that lasts minutes.
         */
        PhoneLink: {
            /** Code */
            code: string;
            /** Url */
            url: string;
            /**
             * Expires At
             * Format: date-time
             */
            expires_at: string;
            /**
             * Local Only
             * @description It opens only on the server's own computer.
             * @default false
             */
            local_only: boolean;
            /**
             * Qr
             * @description The link as a QR code: a `data:` URL of an SVG image.
             */
            qr: string;
        };
        /**
         * Placement
         * @description Where a session, or its fork, becomes the current one.
         */
        Placement: {
            /**
             * Conversation Id
             * @description Default: its own, or the agent's DM.
             */
            conversation_id?: string | null;
            /**
             * Confirm
             * @description Needed to take it into another conversation.
             * @default false
             */
            confirm?: boolean;
        };
        /** Preview */
        Preview: {
            routing_mode: components["schemas"]["RoutingMode"];
            context: components["schemas"]["Context"];
            /**
             * Agents
             * @description Those addressed, then the others there.
             */
            agents: components["schemas"]["AgentDelivery"][];
            /**
             * Could Answer
             * @description For the reader's own plain message in a channel: what it may be meant for.
             * @default []
             */
            could_answer: components["schemas"]["OpenRequest"][];
            /**
             * Needs Confirmation
             * @description Whether the send needs `confirm_broadcast`.
             */
            needs_confirmation: boolean;
            /** @description Why the send would be refused, if it would. */
            refusal: components["schemas"]["Problem"] | null;
            /**
             * Root Withheld From
             * @description The caller's agents that it would wake under a root that they cannot read.
             */
            root_withheld_from: string[];
        };
        /**
         * PreviewEnd
         * @description Why a preview stopped or failed.
         * @enum {string}
         */
        PreviewEnd: "asked" | "idle" | "time_limit" | "task_closed" | "daemon_ended" | "exited" | "never_listened" | "not_started";
        /** PreviewLink */
        PreviewLink: {
            /**
             * Url
             * @description It lets one browser in, as the caller. Do not post it.
             */
            url: string;
            /**
             * Expires At
             * Format: date-time
             */
            expires_at: string;
        };
        /**
         * PreviewStatus
         * @description A preview, as it stands for the caller.
         */
        PreviewStatus: {
            /**
             * Task Id
             * @description Null for the project's own folder.
             */
            task_id: string | null;
            /**
             * Project Id
             * @description Null while the task has no worktree.
             */
            project_id: string | null;
            state: components["schemas"]["PreviewState"];
            /**
             * Configured
             * @description Whether the project has a preview command.
             */
            configured: boolean;
            /**
             * May Control
             * @description Whether the caller may start it, or else stop it.
             */
            may_control: boolean;
            /**
             * Url
             * @description Safe to post: it opens for each reader, by their own sign-in.
             */
            url: string;
            end: components["schemas"]["PreviewEnd"] | null;
            /**
             * Log
             * @description The end of what it has printed.
             * @default
             */
            log: string;
            /** @description Only the project's owner gets it. */
            unapproved: components["schemas"]["Unapproved"] | null;
        };
        /**
         * Price
         * @description What a workspace pays for a model, in place of its list price.
         */
        Price: {
            /** Model */
            model: string;
            /** Input */
            input: number;
            /** Cached */
            cached: number;
            /** Cache Write */
            cache_write: number;
            /** Output */
            output: number;
        };
        /**
         * Probe
         * @description What tells whether two addresses reach the same server.
         */
        Probe: {
            /**
             * Instance
             * @description New at each start, and different on each replica.
             */
            instance: string;
            /**
             * Client
             * @description The IP address that the request seems to come from.
             */
            client: string | null;
        };
        /** ProfileChange */
        ProfileChange: {
            /**
             * Expected
             * @description Fields as the caller last read them. If one has changed since, nothing is saved, and the answer is `edit_clash`.
             */
            expected?: {
                [key: string]: components["schemas"]["JsonValue"];
            } | null;
            /** Handle */
            handle?: string | null;
            /** Display Name */
            display_name?: string | null;
            /** Timezone */
            timezone?: string | null;
            language?: components["schemas"]["Language"] | null;
        };
        /** ProjectForge */
        ProjectForge: {
            /** @description Null, like `url`, if it has none. */
            kind: components["schemas"]["ForgeKind"] | null;
            /**
             * Url
             * @description Of its repository.
             */
            url: string | null;
            /**
             * Login
             * @description The owner's account there, once that is known.
             * @default
             */
            login: string;
            /**
             * @default {
             *       "read_writers": true,
             *       "trust_writers": false,
             *       "open_pull_requests": false,
             *       "push_fixes": false,
             *       "auto_merge": false,
             *       "label": "",
             *       "read": [],
             *       "trust": []
             *     }
             */
            policy: components["schemas"]["ForgePolicy"];
            problem: components["schemas"]["Problem"] | null;
            /**
             * From Settings
             * @description The choices that `ally.toml` turns on.
             * @default []
             */
            from_settings: string[];
            /**
             * Writers Chosen
             * @description The owner has said whether to trust them.
             * @default false
             */
            writers_chosen: boolean;
            /** @description What waits under `[forge]`. */
            unapproved: components["schemas"]["Unapproved"] | null;
            /**
             * Followed
             * @description How many open pull requests Ally follows there.
             * @default 0
             */
            followed: number;
            /**
             * Held Up
             * @description Its pull requests that have a `problem`.
             * @default []
             */
            held_up: components["schemas"]["PullRequest"][];
        };
        /** ProjectRestoration */
        ProjectRestoration: {
            /**
             * Machine Id
             * @description The machine that it was on.
             */
            machine_id: string;
        };
        /** ProjectSetting */
        ProjectSetting: {
            name: components["schemas"]["SettingName"];
            /**
             * Value
             * @description A command, one host or folder of a list, or the value.
             */
            value: string;
        };
        /**
         * ProjectState
         * @description What a project is doing: the first of these that applies.
         * @enum {string}
         */
        ProjectState: "offline" | "waiting_for_approval" | "busy" | "blocked" | "idle";
        /** ProjectStatus */
        ProjectStatus: {
            project: components["schemas"]["Project"];
            /** Machine Name */
            machine_name: string;
            state: components["schemas"]["ProjectState"];
            /** Agents */
            agents: components["schemas"]["Agent"][];
            /**
             * Runs
             * @description The live ones.
             */
            runs: components["schemas"]["Run"][];
            /** Blocked Tasks */
            blocked_tasks: components["schemas"]["Task"][];
            /**
             * Unmerged Tasks
             * @description With unmerged work, and nobody at work.
             * @default []
             */
            unmerged_tasks: components["schemas"]["Task"][];
            /** Next Firing At */
            next_firing_at: string | null;
            /** Tokens Today */
            tokens_today: number;
            /**
             * Has Forge
             * @description Its machine has found one, or its settings name one.
             * @default false
             */
            has_forge: boolean;
        };
        /** PullChange */
        PullChange: {
            /** Push Fixes */
            push_fixes: boolean;
        };
        /** PushKey */
        PushKey: {
            /**
             * Public Key
             * @description The `applicationServerKey` to subscribe with.
             */
            public_key: string;
        };
        /** ReadUpTo */
        ReadUpTo: {
            /** Seq */
            seq: number;
        };
        /**
         * RecordKind
         * @enum {string}
         */
        RecordKind: "input" | "output" | "approval" | "merge" | "activity" | "blocker" | "outcome" | "session" | "firing" | "cancellation";
        /** RegisteredMachine */
        RegisteredMachine: {
            machine: components["schemas"]["Machine"];
            /**
             * Token
             * @description Opens the daemon link and nothing else. Shown this once.
             */
            token: string;
            /**
             * Capability Key
             * @description The public key, as PEM, that its workdirs open to.
             */
            capability_key: string;
        };
        /** Report */
        Report: {
            /**
             * Text
             * @description Markdown. Empty when there is nothing to say.
             */
            text: string;
        };
        /**
         * RevealedHook
         * @description A hook, with the secrets that this request has made. No later answer has them.
         */
        RevealedHook: {
            /** Id */
            id: string;
            /** Agent Id */
            agent_id: string;
            /** Conversation Id */
            conversation_id: string;
            /** Home Id */
            home_id: string;
            /** Creator Id */
            creator_id: string;
            /**
             * Author Id
             * @description Who last wrote its brief.
             */
            author_id: string;
            brief: components["schemas"]["Brief"];
            /** Opens Task */
            opens_task: boolean;
            signature: components["schemas"]["Signature"] | null;
            filter: components["schemas"]["HookFilter"];
            /**
             * Trusted
             * @description If not, its runs are an untrusted guest's.
             */
            trusted: boolean;
            state: components["schemas"]["ScheduleState"];
            /**
             * Failures
             * @description In a row.
             */
            failures: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Last Delivery At */
            last_delivery_at: string | null;
            /** Url */
            url: string | null;
            /** Signing Secret */
            signing_secret: string | null;
        };
        /** ReviewTarget */
        ReviewTarget: {
            /** @default uncommitted */
            scope?: components["schemas"]["Scope"];
            /**
             * Ref
             * @description The branch, the commit, or the task's id.
             */
            ref?: string | null;
        };
        /** Running */
        Running: {
            /** Task Id */
            task_id: string | null;
            task: components["schemas"]["Task"] | null;
            run: components["schemas"]["Run"];
            /** @description What it was asked, if it has no task. */
            message: components["schemas"]["Message"] | null;
            /** @description By its task and those below it, or else by its run. Null if the caller sees none. */
            used: components["schemas"]["Used"] | null;
        };
        /** ScheduleChange */
        ScheduleChange: {
            /**
             * Expected
             * @description Fields as the caller last read them. If one has changed since, nothing is saved, and the answer is `edit_clash`.
             */
            expected?: {
                [key: string]: components["schemas"]["JsonValue"];
            } | null;
            when?: components["schemas"]["When"] | null;
            brief?: components["schemas"]["BriefChange"] | null;
            /** Paused */
            paused?: boolean | null;
        };
        /**
         * Scope
         * @enum {string}
         */
        Scope: "uncommitted" | "branch" | "commit" | "task";
        /** SecretName */
        SecretName: {
            /** Name */
            name: string;
            /**
             * Mcp Servers
             * @description The MCP servers that get it.
             */
            mcp_servers: string[];
            /**
             * Commands
             * @description The names of the programs that get it.
             */
            commands: string[];
            /**
             * Has Value
             * @description False after a restore, since no backup holds a value.
             */
            has_value: boolean;
        };
        /** Seen */
        Seen: {
            /**
             * As Of
             * Format: date-time
             * @description Of the Today that was shown.
             */
            as_of: string;
            /**
             * Clear
             * @description Drop what has finished now, not at the next visit.
             * @default false
             */
            clear?: boolean;
        };
        /**
         * Selector
         * @description Names a workdir. It is never a path.
         */
        Selector: {
            /** Provider */
            provider: string;
            /** Project Id */
            project_id: string;
            /**
             * Managed
             * @description Whether the daemon makes the folder, if it is missing.
             */
            managed: boolean;
            /**
             * Key
             * @description Which worktree or sealed folder of the project's.
             */
            key?: string | null;
        };
        /** ServerInfo */
        ServerInfo: {
            /** Version */
            version: string;
            /**
             * Banner
             * @description A line that the operator shows on every page.
             */
            banner: string | null;
            /**
             * Several Workspaces
             * @description Whether signing in should ask which one.
             */
            several_workspaces: boolean;
            /**
             * @description Those of the workspace that was asked about, or the first.
             * @default {
             *       "passwords": true
             *     }
             */
            methods: components["schemas"]["SignInMethods"];
        };
        /**
         * SessionChange
         * @description A change to a session.
         *
         *     What is left out stays. `mode: null` goes back to the agent's default.
         */
        SessionChange: {
            /**
             * Expected
             * @description Fields as the caller last read them. If one has changed since, nothing is saved, and the answer is `edit_clash`.
             */
            expected?: {
                [key: string]: components["schemas"]["JsonValue"];
            } | null;
            /** Title */
            title?: string | null;
            /** Archived */
            archived?: boolean | null;
            mode?: components["schemas"]["Mode"] | null;
        };
        /** Sessions */
        Sessions: {
            /** Items */
            items: components["schemas"]["Session"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
            /** @description Why sessions begun in the terminal may be missing. */
            terminal_problem: components["schemas"]["Problem"] | null;
        };
        /**
         * SettingName
         * @description A setting of `ally.toml` that counts only once the owner has approved it.
         * @enum {string}
         */
        SettingName: "confine" | "network.allow" | "sandbox" | "sealed.inputs" | "memory.terminal" | "worktrees.setup" | "worktrees.copy" | "worktrees.check" | "worktrees.preview" | "worktrees.teardown" | "worktrees.pull_request" | "forge.kind" | "forge.url" | "forge.label" | "forge.read" | "forge.trust" | "forge.trust_writers" | "forge.open_pull_requests" | "forge.push_fixes" | "forge.auto_merge" | "unconfined";
        /** SignInMethods */
        SignInMethods: {
            /**
             * Passwords
             * @default true
             */
            passwords: boolean;
            /**
             * Sso
             * @description The name of the single sign-on provider.
             */
            sso: string | null;
        };
        /** SignedIn */
        SignedIn: {
            /** Token */
            token: string;
            member: components["schemas"]["Me"];
        };
        /** Slack */
        Slack: {
            /** @description Null until an admin sets one up. */
            app: components["schemas"]["SlackApp"] | null;
            /**
             * Linked At
             * @description When the caller linked their account.
             */
            linked_at: string | null;
            /**
             * @default {
             *       "manifest": "{\n  \"display_information\": {\n    \"name\": \"Ally\",\n    \"description\": \"Your team's coding agents\"\n  },\n  \"features\": {\n    \"bot_user\": {\n      \"display_name\": \"Ally\",\n      \"always_online\": true\n    },\n    \"app_home\": {\n      \"messages_tab_enabled\": true,\n      \"messages_tab_read_only_enabled\": false\n    }\n  },\n  \"oauth_config\": {\n    \"scopes\": {\n      \"bot\": [\n        \"chat:write\",\n        \"chat:write.customize\",\n        \"channels:history\",\n        \"groups:history\",\n        \"im:history\",\n        \"channels:read\",\n        \"groups:read\",\n        \"users:read\",\n        \"files:read\",\n        \"files:write\",\n        \"reactions:write\"\n      ]\n    }\n  },\n  \"settings\": {\n    \"socket_mode_enabled\": true,\n    \"token_rotation_enabled\": false,\n    \"interactivity\": {\n      \"is_enabled\": true\n    },\n    \"event_subscriptions\": {\n      \"bot_events\": [\n        \"message.channels\",\n        \"message.groups\",\n        \"message.im\",\n        \"channel_left\",\n        \"group_left\",\n        \"channel_deleted\",\n        \"group_deleted\",\n        \"channel_id_changed\",\n        \"channel_shared\",\n        \"app_uninstalled\",\n        \"tokens_revoked\"\n      ]\n    }\n  }\n}",
             *       "scopes": [
             *         "chat:write",
             *         "chat:write.customize",
             *         "channels:history",
             *         "groups:history",
             *         "im:history",
             *         "channels:read",
             *         "groups:read",
             *         "users:read",
             *         "files:read",
             *         "files:write",
             *         "reactions:write"
             *       ]
             *     }
             */
            needs: components["schemas"]["SlackNeeds"];
        };
        /** SlackApp */
        SlackApp: {
            /** Bot Name */
            bot_name: string;
            health: components["schemas"]["BridgeHealth"];
            /** Team Id */
            team_id: string;
            /** Team Name */
            team_name: string;
            /** Api Url */
            api_url: string;
        };
        /**
         * SlackNeeds
         * @description What the app is made from.
         */
        SlackNeeds: {
            /**
             * Manifest
             * @description As JSON, to paste.
             * @default {
             *       "display_information": {
             *         "name": "Ally",
             *         "description": "Your team's coding agents"
             *       },
             *       "features": {
             *         "bot_user": {
             *           "display_name": "Ally",
             *           "always_online": true
             *         },
             *         "app_home": {
             *           "messages_tab_enabled": true,
             *           "messages_tab_read_only_enabled": false
             *         }
             *       },
             *       "oauth_config": {
             *         "scopes": {
             *           "bot": [
             *             "chat:write",
             *             "chat:write.customize",
             *             "channels:history",
             *             "groups:history",
             *             "im:history",
             *             "channels:read",
             *             "groups:read",
             *             "users:read",
             *             "files:read",
             *             "files:write",
             *             "reactions:write"
             *           ]
             *         }
             *       },
             *       "settings": {
             *         "socket_mode_enabled": true,
             *         "token_rotation_enabled": false,
             *         "interactivity": {
             *           "is_enabled": true
             *         },
             *         "event_subscriptions": {
             *           "bot_events": [
             *             "message.channels",
             *             "message.groups",
             *             "message.im",
             *             "channel_left",
             *             "group_left",
             *             "channel_deleted",
             *             "group_deleted",
             *             "channel_id_changed",
             *             "channel_shared",
             *             "app_uninstalled",
             *             "tokens_revoked"
             *           ]
             *         }
             *       }
             *     }
             */
            manifest: string;
            /**
             * Scopes
             * @default [
             *       "chat:write",
             *       "chat:write.customize",
             *       "channels:history",
             *       "groups:history",
             *       "im:history",
             *       "channels:read",
             *       "groups:read",
             *       "users:read",
             *       "files:read",
             *       "files:write",
             *       "reactions:write"
             *     ]
             */
            scopes: string[];
        };
        /** SlackSetup */
        SlackSetup: {
            /**
             * Bot Token
             * @description `xoxb-…`
             */
            bot_token: string;
            /**
             * App Token
             * @description `xapp-…`
             */
            app_token: string;
            /**
             * Api Url
             * @description For GovSlack, or a gateway.
             * @default https://slack.com/api/
             */
            api_url?: string;
        };
        /** Sso */
        Sso: {
            /**
             * Name
             * @description The provider's. Null until one is set up.
             */
            name: string | null;
            /** Passwords */
            passwords: boolean;
            /**
             * Redirect Uri
             * @description To register with the provider.
             */
            redirect_uri: string;
            /**
             * Account
             * @description What the caller's linked account is called.
             */
            account: string | null;
            /** @description For an admin. */
            settings: components["schemas"]["SsoSettings"] | null;
        };
        /**
         * SsoChange
         * @description What is null stays as it is. A list replaces the one before.
         */
        SsoChange: {
            /** Domains */
            domains?: string[] | null;
            /** Groups */
            groups?: string[] | null;
            /** Groups Claim */
            groups_claim?: string | null;
            /** Passwords */
            passwords?: boolean | null;
        };
        /** SsoJoining */
        SsoJoining: {
            /** Attempt */
            attempt: string;
            /** Handle */
            handle: string;
            /** Display Name */
            display_name?: string | null;
            /**
             * Timezone
             * @default UTC
             * @example Asia/Shanghai
             */
            timezone?: string;
            /** @default en */
            language?: components["schemas"]["Language"];
        };
        /**
         * SsoOutcome
         * @enum {string}
         */
        SsoOutcome: "signed_in" | "linked" | "admitted";
        /** SsoResult */
        SsoResult: {
            outcome: components["schemas"]["SsoOutcome"];
            signed_in: components["schemas"]["SignedIn"] | null;
            newcomer: components["schemas"]["Newcomer"] | null;
        };
        /** SsoReturn */
        SsoReturn: {
            /** Attempt */
            attempt: string;
            /**
             * Url
             * @description Where the provider sent the browser, whole.
             */
            url: string;
        };
        /** SsoSettings */
        SsoSettings: {
            /** Issuer */
            issuer: string;
            /** Client Id */
            client_id: string;
            /**
             * Domains
             * @description A verified e-mail address at one of these admits.
             */
            domains: string[];
            /**
             * Groups
             * @description Being in one of these admits.
             */
            groups: string[];
            /** Groups Claim */
            groups_claim: string;
            /**
             * Unlinked Ids
             * @description The active people who have linked no account.
             */
            unlinked_ids: string[];
        };
        /** SsoSetup */
        SsoSetup: {
            /**
             * Issuer
             * @example https://accounts.google.com
             */
            issuer: string;
            /** Client Id */
            client_id: string;
            /**
             * Client Secret
             * @description Null keeps it, if the issuer and the client are the same.
             */
            client_secret?: string | null;
            /**
             * Name
             * @description For the button. Default: the issuer's host.
             */
            name?: string | null;
        };
        /** SsoStart */
        SsoStart: {
            /**
             * Workspace
             * @description Its name. Default: the server's first.
             */
            workspace?: string | null;
            /**
             * Code
             * @description Of an invite or a reset, for its workspace.
             */
            code?: string | null;
        };
        /** SsoStarted */
        SsoStarted: {
            /**
             * Url
             * @description The provider's page, to send the browser to.
             */
            url: string;
            /**
             * Attempt
             * @description A secret for that browser to keep until it is back.
             */
            attempt: string;
        };
        /**
         * Step
         * @description One row of a transcript. A tool call and its result are one step.
         */
        Step: {
            /**
             * Key
             * @description Sent again, it replaces the earlier step.
             */
            key: string;
            kind: components["schemas"]["StepKind"];
            state: components["schemas"]["StepState"];
            /**
             * Name
             * @description A tool's name.
             * @default
             */
            name: string;
            /**
             * Input
             * @description A command line, or a tool's arguments as JSON.
             * @default
             */
            input: string;
            /**
             * Output
             * @description A result, or the text of a message, summary or error.
             * @default
             */
            output: string;
            /**
             * Changes
             * @default []
             */
            changes: components["schemas"]["FileChange"][];
        };
        /**
         * StepKind
         * @enum {string}
         */
        StepKind: "prompt" | "message" | "reasoning" | "command" | "tool" | "file_change" | "error" | "memory" | "notice";
        /**
         * StepState
         * @enum {string}
         */
        StepState: "running" | "done" | "failed" | "declined";
        /** Subagent */
        Subagent: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Parent Id
             * @description Null below the agent itself, and when unplaced.
             */
            parent_id: string | null;
            /**
             * Depth
             * @description From 1. Null when its parent cannot be confirmed.
             */
            depth: number | null;
            state: components["schemas"]["SubagentState"];
            /** Archived */
            archived: boolean;
            /**
             * In Run
             * @description False for one from elsewhere in the run's session.
             */
            in_run: boolean;
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
        };
        /** SubagentPage */
        SubagentPage: {
            subagent: components["schemas"]["Subagent"];
            /** Steps */
            steps: components["schemas"]["Step"][];
            /**
             * Has More
             * @description Whether later steps follow these.
             */
            has_more: boolean;
            /**
             * Offset
             * @description How many steps come before these.
             */
            offset: number;
            /**
             * Total
             * @description How many steps there are, on any page.
             */
            total: number;
            /**
             * Result
             * @description Its last message, once it is complete.
             */
            result: string;
            /** @description Why steps may be missing. */
            problem: components["schemas"]["Problem"] | null;
        };
        /**
         * SubagentState
         * @enum {string}
         */
        SubagentState: "idle" | "running" | "waiting_for_approval" | "failed" | "complete";
        /**
         * SubagentTree
         * @description A run's subagents.
         *
         *     `items` are all that are known so far, each parent before its children, the unplaced last.
         */
        SubagentTree: {
            /** Items */
            items: components["schemas"]["Subagent"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
            /** @description Of this page and all that led to it. */
            integrity: components["schemas"]["HistoryIntegrity"];
            /**
             * Cursor
             * @description Reads on, or tries a failed page again.
             */
            cursor: string | null;
            /** @description What kept this page from being read. */
            problem: components["schemas"]["Problem"] | null;
        };
        /**
         * Subscription
         * @description A report that is sent regularly.
         *
         *     A channel's report is posted there. A project's goes to its owner's DM with its agent.
         */
        Subscription: {
            /** Id */
            id: string;
            /** Person Id */
            person_id: string;
            /** Conversation Id */
            conversation_id: string;
            /** Project Id */
            project_id: string | null;
            period: components["schemas"]["Period"];
            /** Hour */
            hour: number;
            /** Weekday */
            weekday: number;
            /** Timezone */
            timezone: string;
            /**
             * Next Run At
             * Format: date-time
             */
            next_run_at: string;
        };
        /**
         * TaskChange
         * @description A change to a task.
         *
         *     What is left out stays. Null clears `assignee_id`, `provider`, `model`, `mode` and the budget.
         */
        TaskChange: {
            /**
             * Expected
             * @description Fields as the caller last read them. If one has changed since, nothing is saved, and the answer is `edit_clash`.
             */
            expected?: {
                [key: string]: components["schemas"]["JsonValue"];
            } | null;
            /**
             * Version
             * @description Refuse the change if it is no longer this.
             */
            version?: number | null;
            /** Title */
            title?: string | null;
            /** Description */
            description?: string | null;
            /** Message Ids */
            message_ids?: string[] | null;
            /** Urls */
            urls?: string[] | null;
            priority?: components["schemas"]["Priority"] | null;
            status?: components["schemas"]["Status"] | null;
            /**
             * Blocked Reason
             * @description Needed with `blocked`.
             * @default
             */
            blocked_reason?: string;
            /**
             * Note
             * @description Goes with a change of status.
             * @default
             */
            note?: string;
            /** Assignee Id */
            assignee_id?: string | null;
            /** Blocked By */
            blocked_by?: string[] | null;
            provider?: components["schemas"]["Provider"] | null;
            /** Model */
            model?: string | null;
            mode?: components["schemas"]["Mode"] | null;
            /** Cost Budget */
            cost_budget?: number | null;
        };
        /** TaskDetail */
        TaskDetail: {
            /** Id */
            id: string;
            /** Discussion Id */
            discussion_id: string;
            /**
             * Home Id
             * @description The channel or DM whose board it is on.
             */
            home_id: string;
            /** Number */
            number: number;
            /** Title */
            title: string;
            status: components["schemas"]["Status"];
            priority: components["schemas"]["Priority"];
            /** Assignee Id */
            assignee_id: string | null;
            /** Reviewer Id */
            reviewer_id: string | null;
            /** Creator Id */
            creator_id: string;
            /** Parent Id */
            parent_id: string | null;
            /**
             * Root Id
             * @description Its topmost ancestor, or itself.
             */
            root_id: string;
            /**
             * Source Id
             * @description The thread, channel or DM that announcements go to.
             */
            source_id: string;
            /**
             * Source Message Id
             * @description The message, or thread root, it came from.
             */
            source_message_id: string | null;
            /**
             * Blocked By
             * @description The tasks that it waits for, done ones too.
             */
            blocked_by: string[];
            /** Blocked Reason */
            blocked_reason: string;
            /**
             * Progress
             * @description The start of its latest checkpoint.
             */
            progress: string;
            /** Stalled */
            stalled: boolean;
            /** @description Null while it has no changes in git. */
            delivery: components["schemas"]["DeliveryState"] | null;
            /** Version */
            version: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
            /** Watching */
            watching: boolean;
            /** Read Seq */
            read_seq: number;
            /**
             * Last Seq
             * @description Of its discussion. Those past `read_seq` are unread.
             */
            last_seq: number;
            /** Description */
            description: string;
            /** @description If set, the brief is theirs. */
            outsider: components["schemas"]["Outsider"] | null;
            /** Urls */
            urls: string[];
            /** Referenced */
            referenced: components["schemas"]["Message"][];
            /**
             * Planner Id
             * @description Its parent's assignee.
             */
            planner_id: string | null;
            /**
             * Worker Ids
             * @description The assignees of the tasks below it.
             */
            worker_ids: string[];
            /** Watcher Ids */
            watcher_ids: string[];
            /** @description The latest: summary, focus and next step. */
            checkpoint: components["schemas"]["Message"] | null;
            /**
             * Artifacts
             * @description The newest 50 of it and the tasks below it.
             */
            artifacts: components["schemas"]["Message"][];
            /**
             * Decisions
             * @description Decision requests that wait for an answer.
             */
            decisions: components["schemas"]["Message"][];
            /** Descendants */
            descendants: components["schemas"]["Task"][];
            /**
             * Rollup
             * @description The descendants, counted by status.
             */
            rollup: {
                [key: string]: number;
            };
            /**
             * Runs
             * @description The live runs on it and on the tasks below it.
             */
            runs: components["schemas"]["Run"][];
            /** @description Null: a worktree in git, and else the folder. */
            provider: components["schemas"]["Provider"] | null;
            /**
             * Model
             * @description Of its assignee's runs. Null: the agent's own.
             */
            model: string | null;
            mode: components["schemas"]["Mode"] | null;
            /**
             * Cost Budget
             * @description US dollars, for it and its subtasks.
             */
            cost_budget: number | null;
            /** Workdirs */
            workdirs: components["schemas"]["Workdir"][];
            /** Targets */
            targets: components["schemas"]["Target"][];
            output: components["schemas"]["Output"];
            notifications: components["schemas"]["NotificationLevel"];
        };
        /** TaskUsage */
        TaskUsage: {
            tokens: components["schemas"]["Tokens"];
            cost: components["schemas"]["Cost"];
            /** Task Id */
            task_id: string;
            /** Home Id */
            home_id: string;
            /** Number */
            number: number;
            /** Title */
            title: string;
        };
        /** TerminalAnswer */
        TerminalAnswer: {
            /** @description Null until the code is confirmed. */
            signed_in: components["schemas"]["SignedIn"] | null;
        };
        /** TerminalCode */
        TerminalCode: {
            /** Code */
            code: string;
        };
        /** TerminalPoll */
        TerminalPoll: {
            /** Secret */
            secret: string;
        };
        /** TerminalSession */
        TerminalSession: {
            engine: components["schemas"]["Engine"];
            /**
             * Key
             * @description The engine's own id for it.
             */
            key: string;
            /** Title */
            title: string;
            /**
             * Folder
             * @description Within the project. Empty for the project's own.
             */
            folder: string;
            /**
             * Used At
             * Format: date-time
             */
            used_at: string;
        };
        /** TerminalSessions */
        TerminalSessions: {
            /** Items */
            items: components["schemas"]["TerminalSession"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
            /**
             * Problems
             * @description The engines that could not be read.
             */
            problems: components["schemas"]["EngineProblem"][];
        };
        /** TerminalSignIn */
        TerminalSignIn: {
            /**
             * Secret
             * @description For the terminal to poll with.
             */
            secret: string;
            /**
             * Code
             * @description For its person to type at `url`.
             */
            code: string;
            /** Url */
            url: string;
            /**
             * Expires At
             * Format: date-time
             */
            expires_at: string;
        };
        /**
         * TerminalTranscript
         * @description The latest steps of a terminal session, or of one of its subagents.
         */
        TerminalTranscript: {
            session: components["schemas"]["TerminalSession"];
            /**
             * Subagents
             * @description All of the session's, each after its parent.
             */
            subagents: components["schemas"]["Subagent"][];
            /**
             * Subagents Problem
             * @description Why some may be missing, if so.
             */
            subagents_problem: string;
            /** Steps */
            steps: components["schemas"]["Step"][];
            /**
             * Earlier
             * @description How many steps come before these. Send it as `before`.
             */
            earlier: number;
        };
        /** Times */
        Times: {
            /** Times */
            times: string[];
            /** Description */
            description: string;
        };
        /** TimesWanted */
        TimesWanted: {
            when: components["schemas"]["When"];
            /**
             * After
             * @description Default: now.
             */
            after?: string | null;
            /**
             * Count
             * @default 3
             */
            count?: number;
        };
        /** Today */
        Today: {
            /**
             * Needs You
             * @description The most pressing first.
             */
            needs_you: components["schemas"]["Need"][];
            /** Running */
            running: components["schemas"]["Running"][];
            /**
             * Finished
             * @description After `since`, newest first.
             */
            finished: components["schemas"]["Finished"][];
            /** @description By the runs that were live after `since`. Null if the token reads none. */
            used: components["schemas"]["Used"] | null;
            /**
             * Has More
             * @description A list was cut short. Each holds at least 100 rows.
             */
            has_more: boolean;
            /**
             * Mentions
             * @description How many plain mentions wait in the inbox.
             */
            mentions: number;
            /**
             * Since
             * Format: date-time
             * @description When the caller last looked, before this visit.
             */
            since: string;
            /**
             * As Of
             * Format: date-time
             */
            as_of: string;
            /**
             * Is New
             * @description No work has been done for the caller yet, or asked of them.
             */
            is_new: boolean;
        };
        /** Token */
        Token: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** @default full */
            scope: components["schemas"]["TokenScope"];
            /**
             * Conversation Ids
             * @description Null: all of its member's.
             */
            conversation_ids: string[] | null;
            /** Expires At */
            expires_at: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Current
             * @description Whether this request was made with it.
             */
            current: boolean;
            /**
             * Browser
             * @description Whether it is a browser's: a new password ends it.
             * @default false
             */
            browser: boolean;
        };
        /**
         * TokenScope
         * @enum {string}
         */
        TokenScope: "read" | "send" | "full";
        /** Tokens */
        Tokens: {
            /**
             * Input
             * @description Cached ones included.
             * @default 0
             */
            input: number;
            /**
             * Cached
             * @default 0
             */
            cached: number;
            /**
             * Output
             * @description Reasoning included.
             * @default 0
             */
            output: number;
            /**
             * Partial
             * @description An engine reported only part of its use.
             * @default false
             */
            partial: boolean;
        };
        /**
         * Transcript
         * @description Some of the steps that the caller may see, oldest first.
         */
        Transcript: {
            /** Items */
            items: components["schemas"]["Step"][];
            /**
             * Has More
             * @default false
             */
            has_more: boolean;
            /**
             * Offset
             * @description How many come before these.
             */
            offset: number;
            /**
             * Total
             * @description How many there are, on any page.
             */
            total: number;
        };
        /**
         * Usage
         * @description The tokens that runs have used, subagents included, and their cost.
         */
        Usage: {
            /**
             * Today
             * Format: date
             */
            today: string;
            total: components["schemas"]["Tokens"];
            cost: components["schemas"]["Cost"];
            /**
             * Daily
             * @description Oldest first. A day with no use is left out.
             */
            daily: components["schemas"]["DayTotal"][];
            /**
             * Days
             * @description The same, for each agent.
             */
            days: components["schemas"]["DayUsage"][];
            /** Models */
            models: components["schemas"]["ModelUsage"][];
            /** Agents */
            agents: components["schemas"]["AgentUsage"][];
            /** People */
            people: components["schemas"]["PersonUsage"][];
            /**
             * Tasks
             * @description The 50 that used most, of those one can read.
             */
            tasks: components["schemas"]["TaskUsage"][];
        };
        /** Used */
        Used: {
            tokens: components["schemas"]["Tokens"];
            cost: components["schemas"]["Cost"];
        };
        /**
         * Whose
         * @enum {string}
         */
        Whose: "mine" | "my_agents" | "workspace";
        /** Workdir */
        Workdir: {
            /** Agent Id */
            agent_id: string;
            /** Provider */
            provider: string;
            /** Machine Name */
            machine_name: string;
            /** Project Name */
            project_name: string;
            /**
             * Session Id
             * @description The session that is bound to it.
             */
            session_id: string;
            /**
             * Unsandboxed
             * @description It is sealed, but its owner has set `sandbox = "none"`.
             */
            unsandboxed: boolean;
        };
        /** Workspace */
        Workspace: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Url
             * @description The address at which people and daemons reach the server.
             */
            url: string;
            /**
             * Position
             * @description The newest event. Load state after this, and resume here.
             */
            position: number;
            limits: components["schemas"]["Limits"];
        };
        /**
         * Writer
         * @enum {string}
         */
        Writer: "digest" | "owner";
        Frame: components["schemas"]["MemberEvent"] | components["schemas"]["ProfileEvent"] | components["schemas"]["MachineEvent"] | components["schemas"]["ProjectEvent"] | components["schemas"]["AgentEvent"] | components["schemas"]["ConversationEvent"] | components["schemas"]["MembershipEvent"] | components["schemas"]["ReadEvent"] | components["schemas"]["MessageEvent"] | components["schemas"]["ReactionEvent"] | components["schemas"]["GrantEvent"] | components["schemas"]["InboxEvent"] | components["schemas"]["ChainEvent"] | components["schemas"]["TaskEvent"] | components["schemas"]["TargetEvent"] | components["schemas"]["BranchEvent"] | components["schemas"]["PreviewEvent"] | components["schemas"]["RunEvent"] | components["schemas"]["ScheduleEvent"] | components["schemas"]["HookEvent"] | components["schemas"]["SessionEvent"] | components["schemas"]["ApprovalEvent"] | components["schemas"]["LogSignal"] | components["schemas"]["MachineSignal"] | components["schemas"]["AgentSignal"] | components["schemas"]["RunTextSignal"] | components["schemas"]["TranscriptSignal"];
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type Abilities = components['schemas']['Abilities'];
export type Action = components['schemas']['Action'];
export type Agent = components['schemas']['Agent'];
export type AgentEvent = components['schemas']['AgentEvent'];
export type AgentPresence = components['schemas']['AgentPresence'];
export type AgentSignal = components['schemas']['AgentSignal'];
export type AgentState = components['schemas']['AgentState'];
export type AnnouncementKind = components['schemas']['AnnouncementKind'];
export type Approval = components['schemas']['Approval'];
export type ApprovalEvent = components['schemas']['ApprovalEvent'];
export type ApprovalKind = components['schemas']['ApprovalKind'];
export type ApprovalRequest = components['schemas']['ApprovalRequest'];
export type ArtifactKind = components['schemas']['ArtifactKind'];
export type Attachment = components['schemas']['Attachment'];
export type Branch = components['schemas']['Branch'];
export type BranchEvent = components['schemas']['BranchEvent'];
export type BranchState = components['schemas']['BranchState'];
export type Brief = components['schemas']['Brief'];
export type Chain = components['schemas']['Chain'];
export type ChainEvent = components['schemas']['ChainEvent'];
export type Check = components['schemas']['Check'];
export type CheckState = components['schemas']['CheckState'];
export type ConversationEvent = components['schemas']['ConversationEvent'];
export type ConversationInfo = components['schemas']['ConversationInfo'];
export type ConversationKind = components['schemas']['ConversationKind'];
export type Decision = components['schemas']['Decision'];
export type DeliveryState = components['schemas']['DeliveryState'];
export type Engine = components['schemas']['Engine'];
export type EngineStatus = components['schemas']['EngineStatus'];
export type Entry = components['schemas']['Entry'];
export type Failure = components['schemas']['Failure'];
export type FileChange = components['schemas']['FileChange'];
export type Finding = components['schemas']['Finding'];
export type ForgeCheck = components['schemas']['ForgeCheck'];
export type ForgeCheckState = components['schemas']['ForgeCheckState'];
export type Grant = components['schemas']['Grant'];
export type GrantEvent = components['schemas']['GrantEvent'];
export type Hook = components['schemas']['Hook'];
export type HookEvent = components['schemas']['HookEvent'];
export type HookFilter = components['schemas']['HookFilter'];
export type InboxEntry = components['schemas']['InboxEntry'];
export type InboxEvent = components['schemas']['InboxEvent'];
export type InboxKind = components['schemas']['InboxKind'];
export type Language = components['schemas']['Language'];
export type Lapse = components['schemas']['Lapse'];
export type LogPosition = components['schemas']['LogPosition'];
export type LogSignal = components['schemas']['LogSignal'];
export type Machine = components['schemas']['Machine'];
export type MachineEvent = components['schemas']['MachineEvent'];
export type MachinePresence = components['schemas']['MachinePresence'];
export type MachineSignal = components['schemas']['MachineSignal'];
export type Me = components['schemas']['Me'];
export type Member = components['schemas']['Member'];
export type MemberEvent = components['schemas']['MemberEvent'];
export type MemberKind = components['schemas']['MemberKind'];
export type MembershipChange = components['schemas']['MembershipChange'];
export type MembershipEvent = components['schemas']['MembershipEvent'];
export type MemoryReach = components['schemas']['MemoryReach'];
export type Message = components['schemas']['Message'];
export type MessageEvent = components['schemas']['MessageEvent'];
export type MessageKind = components['schemas']['MessageKind'];
export type Mode = components['schemas']['Mode'];
export type Obstacle = components['schemas']['Obstacle'];
export type OpenTo = components['schemas']['OpenTo'];
export type Origin = components['schemas']['Origin'];
export type Outcome = components['schemas']['Outcome'];
export type OutsideSource = components['schemas']['OutsideSource'];
export type Outsider = components['schemas']['Outsider'];
export type Permission = components['schemas']['Permission'];
export type PreviewChange = components['schemas']['PreviewChange'];
export type PreviewEvent = components['schemas']['PreviewEvent'];
export type PreviewState = components['schemas']['PreviewState'];
export type Priority = components['schemas']['Priority'];
export type Problem = components['schemas']['Problem'];
export type ProfileEvent = components['schemas']['ProfileEvent'];
export type Project = components['schemas']['Project'];
export type ProjectEvent = components['schemas']['ProjectEvent'];
export type Provider = components['schemas']['Provider'];
export type PullRequest = components['schemas']['PullRequest'];
export type PullReview = components['schemas']['PullReview'];
export type PullState = components['schemas']['PullState'];
export type PullVerdict = components['schemas']['PullVerdict'];
export type Purpose = components['schemas']['Purpose'];
export type Question = components['schemas']['Question'];
export type Quoted = components['schemas']['Quoted'];
export type Reaction = components['schemas']['Reaction'];
export type ReactionChange = components['schemas']['ReactionChange'];
export type ReactionEvent = components['schemas']['ReactionEvent'];
export type ReadCursor = components['schemas']['ReadCursor'];
export type ReadEvent = components['schemas']['ReadEvent'];
export type Reason = components['schemas']['Reason'];
export type Review = components['schemas']['Review'];
export type ReviewVerdict = components['schemas']['ReviewVerdict'];
export type RoutingMode = components['schemas']['RoutingMode'];
export type Run = components['schemas']['Run'];
export type RunEvent = components['schemas']['RunEvent'];
export type RunRef = components['schemas']['RunRef'];
export type RunState = components['schemas']['RunState'];
export type RunText = components['schemas']['RunText'];
export type RunTextSignal = components['schemas']['RunTextSignal'];
export type Schedule = components['schemas']['Schedule'];
export type ScheduleEvent = components['schemas']['ScheduleEvent'];
export type ScheduleLabel = components['schemas']['ScheduleLabel'];
export type ScheduleState = components['schemas']['ScheduleState'];
export type Session = components['schemas']['Session'];
export type SessionEvent = components['schemas']['SessionEvent'];
export type SessionState = components['schemas']['SessionState'];
export type Severity = components['schemas']['Severity'];
export type Signature = components['schemas']['Signature'];
export type Status = components['schemas']['Status'];
export type Target = components['schemas']['Target'];
export type TargetEvent = components['schemas']['TargetEvent'];
export type Task = components['schemas']['Task'];
export type TaskEvent = components['schemas']['TaskEvent'];
export type ThreadSummary = components['schemas']['ThreadSummary'];
export type TranscriptSignal = components['schemas']['TranscriptSignal'];
export type Unapproved = components['schemas']['Unapproved'];
export type Verdict = components['schemas']['Verdict'];
export type Visibility = components['schemas']['Visibility'];
export type When = components['schemas']['When'];
export type Address = components['schemas']['Address'];
export type AddressSource = components['schemas']['AddressSource'];
export type AgentChange = components['schemas']['AgentChange'];
export type AgentDelivery = components['schemas']['AgentDelivery'];
export type AgentMove = components['schemas']['AgentMove'];
export type AgentUsage = components['schemas']['AgentUsage'];
export type Allowance = components['schemas']['Allowance'];
export type Allowed = components['schemas']['Allowed'];
export type Answer = components['schemas']['Answer'];
export type Approving = components['schemas']['Approving'];
export type ArchiveRecord = components['schemas']['ArchiveRecord'];
export type AsAnswer = components['schemas']['AsAnswer'];
export type AtHead = components['schemas']['AtHead'];
export type AuditEntry = components['schemas']['AuditEntry'];
export type Audited = components['schemas']['Audited'];
export type Basis = components['schemas']['Basis'];
export type Binding = components['schemas']['Binding'];
export type BoardTask = components['schemas']['BoardTask'];
export type BridgeHealth = components['schemas']['BridgeHealth'];
export type BriefChange = components['schemas']['BriefChange'];
export type ChannelChange = components['schemas']['ChannelChange'];
export type CheckWithLog = components['schemas']['CheckWithLog'];
export type Command = components['schemas']['Command'];
export type CommandAnswer = components['schemas']['CommandAnswer'];
export type CommandInfo = components['schemas']['CommandInfo'];
export type Commit = components['schemas']['Commit'];
export type Context = components['schemas']['Context'];
export type Continuation = components['schemas']['Continuation'];
export type Conversation = components['schemas']['Conversation'];
export type Cost = components['schemas']['Cost'];
export type DayTotal = components['schemas']['DayTotal'];
export type DayUsage = components['schemas']['DayUsage'];
export type Delivered = components['schemas']['Delivered'];
export type Delivery = components['schemas']['Delivery'];
export type DeliveryFailure = components['schemas']['DeliveryFailure'];
export type DeliveryOutcome = components['schemas']['DeliveryOutcome'];
export type Diff = components['schemas']['Diff'];
export type DigestStatus = components['schemas']['DigestStatus'];
export type DiscussionWakes = components['schemas']['DiscussionWakes'];
export type Draft = components['schemas']['Draft'];
export type Eligibility = components['schemas']['Eligibility'];
export type Empty = components['schemas']['Empty'];
export type EngineProblem = components['schemas']['EngineProblem'];
export type ErrorBody = components['schemas']['ErrorBody'];
export type ExtensionNames = components['schemas']['ExtensionNames'];
export type FailedDelivery = components['schemas']['FailedDelivery'];
export type Feishu = components['schemas']['Feishu'];
export type FeishuApp = components['schemas']['FeishuApp'];
export type FeishuNeeds = components['schemas']['FeishuNeeds'];
export type FeishuSetup = components['schemas']['FeishuSetup'];
export type FileDiff = components['schemas']['FileDiff'];
export type Finished = components['schemas']['Finished'];
export type Firing = components['schemas']['Firing'];
export type FiringOutcome = components['schemas']['FiringOutcome'];
export type FollowedThread = components['schemas']['FollowedThread'];
export type FollowedThreads = components['schemas']['FollowedThreads'];
export type ForgeChange = components['schemas']['ForgeChange'];
export type ForgeKind = components['schemas']['ForgeKind'];
export type ForgePolicy = components['schemas']['ForgePolicy'];
export type GrantTerms = components['schemas']['GrantTerms'];
export type Handover = components['schemas']['Handover'];
export type Health = components['schemas']['Health'];
export type HistoryIntegrity = components['schemas']['HistoryIntegrity'];
export type HistoryKind = components['schemas']['HistoryKind'];
export type HookChange = components['schemas']['HookChange'];
export type HookDelivery = components['schemas']['HookDelivery'];
export type HookDeliveryDetail = components['schemas']['HookDeliveryDetail'];
export type HookReceipt = components['schemas']['HookReceipt'];
export type Imported = components['schemas']['Imported'];
export type Inbox = components['schemas']['Inbox'];
export type InboxChange = components['schemas']['InboxChange'];
export type InboxItem = components['schemas']['InboxItem'];
export type Integrity = components['schemas']['Integrity'];
export type IssuedToken = components['schemas']['IssuedToken'];
export type Joining = components['schemas']['Joining'];
export type JsonValue = components['schemas']['JsonValue'];
export type Limits = components['schemas']['Limits'];
export type LineComment = components['schemas']['LineComment'];
export type Link = components['schemas']['Link'];
export type LinkCode = components['schemas']['LinkCode'];
export type LinkPreview = components['schemas']['LinkPreview'];
export type LinkPurpose = components['schemas']['LinkPurpose'];
export type LinkSignIn = components['schemas']['LinkSignIn'];
export type LinkToPreview = components['schemas']['LinkToPreview'];
export type Memory = components['schemas']['Memory'];
export type MemoryChange = components['schemas']['MemoryChange'];
export type MemoryCorrection = components['schemas']['MemoryCorrection'];
export type MemoryEdit = components['schemas']['MemoryEdit'];
export type MemoryEntry = components['schemas']['MemoryEntry'];
export type MemoryFile = components['schemas']['MemoryFile'];
export type MemoryFileKind = components['schemas']['MemoryFileKind'];
export type MemoryLoss = components['schemas']['MemoryLoss'];
export type MemoryText = components['schemas']['MemoryText'];
export type MemoryVersion = components['schemas']['MemoryVersion'];
export type MentionCandidate = components['schemas']['MentionCandidate'];
export type MessageChange = components['schemas']['MessageChange'];
export type ModelUsage = components['schemas']['ModelUsage'];
export type Need = components['schemas']['Need'];
export type NewAddress = components['schemas']['NewAddress'];
export type NewAgent = components['schemas']['NewAgent'];
export type NewAnnouncement = components['schemas']['NewAnnouncement'];
export type NewArtifact = components['schemas']['NewArtifact'];
export type NewChannel = components['schemas']['NewChannel'];
export type NewCheckpoint = components['schemas']['NewCheckpoint'];
export type NewCodeReview = components['schemas']['NewCodeReview'];
export type NewCommentedReview = components['schemas']['NewCommentedReview'];
export type NewDigest = components['schemas']['NewDigest'];
export type NewDm = components['schemas']['NewDm'];
export type NewHook = components['schemas']['NewHook'];
export type NewImport = components['schemas']['NewImport'];
export type NewMachine = components['schemas']['NewMachine'];
export type NewMembership = components['schemas']['NewMembership'];
export type NewMemoryEntry = components['schemas']['NewMemoryEntry'];
export type NewMerge = components['schemas']['NewMerge'];
export type NewMessage = components['schemas']['NewMessage'];
export type NewPreview = components['schemas']['NewPreview'];
export type NewPrice = components['schemas']['NewPrice'];
export type NewProject = components['schemas']['NewProject'];
export type NewPush = components['schemas']['NewPush'];
export type NewPushSubscription = components['schemas']['NewPushSubscription'];
export type NewQuotes = components['schemas']['NewQuotes'];
export type NewRelease = components['schemas']['NewRelease'];
export type NewReviewRequest = components['schemas']['NewReviewRequest'];
export type NewSchedule = components['schemas']['NewSchedule'];
export type NewSession = components['schemas']['NewSession'];
export type NewSubscription = components['schemas']['NewSubscription'];
export type NewTarget = components['schemas']['NewTarget'];
export type NewTask = components['schemas']['NewTask'];
export type NewTerminalSignIn = components['schemas']['NewTerminalSignIn'];
export type NewToken = components['schemas']['NewToken'];
export type NewWake = components['schemas']['NewWake'];
export type NewWorkspace = components['schemas']['NewWorkspace'];
export type Newcomer = components['schemas']['Newcomer'];
export type NotificationChange = components['schemas']['NotificationChange'];
export type NotificationLevel = components['schemas']['NotificationLevel'];
export type OpenRequest = components['schemas']['OpenRequest'];
export type Output = components['schemas']['Output'];
export type OutputChange = components['schemas']['OutputChange'];
export type PageAgent = components['schemas']['Page_Agent_'];
export type PageApproval = components['schemas']['Page_Approval_'];
export type PageArchiveRecord = components['schemas']['Page_ArchiveRecord_'];
export type PageAuditEntry = components['schemas']['Page_AuditEntry_'];
export type PageBinding = components['schemas']['Page_Binding_'];
export type PageBoardTask = components['schemas']['Page_BoardTask_'];
export type PageBranch = components['schemas']['Page_Branch_'];
export type PageCommandInfo = components['schemas']['Page_CommandInfo_'];
export type PageConversation = components['schemas']['Page_Conversation_'];
export type PageEligibility = components['schemas']['Page_Eligibility_'];
export type PageFailedDelivery = components['schemas']['Page_FailedDelivery_'];
export type PageFiring = components['schemas']['Page_Firing_'];
export type PageGrant = components['schemas']['Page_Grant_'];
export type PageHookDelivery = components['schemas']['Page_HookDelivery_'];
export type PageHook = components['schemas']['Page_Hook_'];
export type PageMachine = components['schemas']['Page_Machine_'];
export type PageMember = components['schemas']['Page_Member_'];
export type PageMemoryVersion = components['schemas']['Page_MemoryVersion_'];
export type PageMentionCandidate = components['schemas']['Page_MentionCandidate_'];
export type PageMessage = components['schemas']['Page_Message_'];
export type PagePrice = components['schemas']['Page_Price_'];
export type PageProjectStatus = components['schemas']['Page_ProjectStatus_'];
export type PageProject = components['schemas']['Page_Project_'];
export type PageRun = components['schemas']['Page_Run_'];
export type PageSchedule = components['schemas']['Page_Schedule_'];
export type PageSubscription = components['schemas']['Page_Subscription_'];
export type PageTarget = components['schemas']['Page_Target_'];
export type PageTask = components['schemas']['Page_Task_'];
export type PageToken = components['schemas']['Page_Token_'];
export type PasswordChange = components['schemas']['PasswordChange'];
export type PasswordReset = components['schemas']['PasswordReset'];
export type PasswordSignIn = components['schemas']['PasswordSignIn'];
export type Period = components['schemas']['Period'];
export type PersonUsage = components['schemas']['PersonUsage'];
export type PhoneLink = components['schemas']['PhoneLink'];
export type Placement = components['schemas']['Placement'];
export type Preview = components['schemas']['Preview'];
export type PreviewEnd = components['schemas']['PreviewEnd'];
export type PreviewLink = components['schemas']['PreviewLink'];
export type PreviewStatus = components['schemas']['PreviewStatus'];
export type Price = components['schemas']['Price'];
export type Probe = components['schemas']['Probe'];
export type ProfileChange = components['schemas']['ProfileChange'];
export type ProjectForge = components['schemas']['ProjectForge'];
export type ProjectRestoration = components['schemas']['ProjectRestoration'];
export type ProjectSetting = components['schemas']['ProjectSetting'];
export type ProjectState = components['schemas']['ProjectState'];
export type ProjectStatus = components['schemas']['ProjectStatus'];
export type PullChange = components['schemas']['PullChange'];
export type PushKey = components['schemas']['PushKey'];
export type ReadUpTo = components['schemas']['ReadUpTo'];
export type RecordKind = components['schemas']['RecordKind'];
export type RegisteredMachine = components['schemas']['RegisteredMachine'];
export type Report = components['schemas']['Report'];
export type RevealedHook = components['schemas']['RevealedHook'];
export type ReviewTarget = components['schemas']['ReviewTarget'];
export type Running = components['schemas']['Running'];
export type ScheduleChange = components['schemas']['ScheduleChange'];
export type Scope = components['schemas']['Scope'];
export type SecretName = components['schemas']['SecretName'];
export type Seen = components['schemas']['Seen'];
export type Selector = components['schemas']['Selector'];
export type ServerInfo = components['schemas']['ServerInfo'];
export type SessionChange = components['schemas']['SessionChange'];
export type Sessions = components['schemas']['Sessions'];
export type SettingName = components['schemas']['SettingName'];
export type SignInMethods = components['schemas']['SignInMethods'];
export type SignedIn = components['schemas']['SignedIn'];
export type Slack = components['schemas']['Slack'];
export type SlackApp = components['schemas']['SlackApp'];
export type SlackNeeds = components['schemas']['SlackNeeds'];
export type SlackSetup = components['schemas']['SlackSetup'];
export type Sso = components['schemas']['Sso'];
export type SsoChange = components['schemas']['SsoChange'];
export type SsoJoining = components['schemas']['SsoJoining'];
export type SsoOutcome = components['schemas']['SsoOutcome'];
export type SsoResult = components['schemas']['SsoResult'];
export type SsoReturn = components['schemas']['SsoReturn'];
export type SsoSettings = components['schemas']['SsoSettings'];
export type SsoSetup = components['schemas']['SsoSetup'];
export type SsoStart = components['schemas']['SsoStart'];
export type SsoStarted = components['schemas']['SsoStarted'];
export type Step = components['schemas']['Step'];
export type StepKind = components['schemas']['StepKind'];
export type StepState = components['schemas']['StepState'];
export type Subagent = components['schemas']['Subagent'];
export type SubagentPage = components['schemas']['SubagentPage'];
export type SubagentState = components['schemas']['SubagentState'];
export type SubagentTree = components['schemas']['SubagentTree'];
export type Subscription = components['schemas']['Subscription'];
export type TaskChange = components['schemas']['TaskChange'];
export type TaskDetail = components['schemas']['TaskDetail'];
export type TaskUsage = components['schemas']['TaskUsage'];
export type TerminalAnswer = components['schemas']['TerminalAnswer'];
export type TerminalCode = components['schemas']['TerminalCode'];
export type TerminalPoll = components['schemas']['TerminalPoll'];
export type TerminalSession = components['schemas']['TerminalSession'];
export type TerminalSessions = components['schemas']['TerminalSessions'];
export type TerminalSignIn = components['schemas']['TerminalSignIn'];
export type TerminalTranscript = components['schemas']['TerminalTranscript'];
export type Times = components['schemas']['Times'];
export type TimesWanted = components['schemas']['TimesWanted'];
export type Today = components['schemas']['Today'];
export type Token = components['schemas']['Token'];
export type TokenScope = components['schemas']['TokenScope'];
export type Tokens = components['schemas']['Tokens'];
export type Transcript = components['schemas']['Transcript'];
export type Usage = components['schemas']['Usage'];
export type Used = components['schemas']['Used'];
export type Whose = components['schemas']['Whose'];
export type Workdir = components['schemas']['Workdir'];
export type Workspace = components['schemas']['Workspace'];
export type Writer = components['schemas']['Writer'];
export type Frame = components['schemas']['Frame'];
export type $defs = Record<string, never>;
export interface operations {
    get_workspace: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Workspace"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_me: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Me"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    change_profile: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProfileChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Me"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    change_password: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PasswordChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Me"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    create_sign_in_link: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Link"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    create_phone_link: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PhoneLink"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_current_token: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Token"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_tokens: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Token_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    create_token: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewToken"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IssuedToken"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    revoke_token: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                token_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_members: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Member_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    create_invite: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Link"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    create_workspace: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewWorkspace"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Link"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    create_password_reset: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                member_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["PasswordReset"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Link"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    deactivate_member: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                member_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Member"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    reactivate_member: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                member_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Member"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_audit: {
        parameters: {
            query?: {
                before?: string | null;
                limit?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_AuditEntry_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_server: {
        parameters: {
            query?: {
                workspace?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ServerInfo"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    sign_in: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PasswordSignIn"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignedIn"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    preview_link: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LinkToPreview"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LinkPreview"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    sign_in_by_link: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LinkSignIn"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignedIn"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    join: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Joining"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignedIn"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    begin_terminal_sign_in: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewTerminalSignIn"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TerminalSignIn"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    confirm_terminal_sign_in: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TerminalCode"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    poll_terminal_sign_in: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TerminalPoll"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TerminalAnswer"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    sign_out: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_sso: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sso"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    set_up_sso: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SsoSetup"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sso"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    remove_sso: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    change_sso: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SsoChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sso"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    link_sso_account: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SsoStarted"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    unlink_sso_account: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    start_sso: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SsoStart"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SsoStarted"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    finish_sso: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SsoReturn"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SsoResult"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    join_by_sso: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SsoJoining"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignedIn"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_agents: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Agent_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    create_agent: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewAgent"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Agent"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_agent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Agent"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    change_agent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AgentChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Agent"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_extensions: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExtensionNames"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    resume_agent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Agent"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_machines: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Machine_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    register_machine: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewMachine"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RegisteredMachine"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    replace_machine_token: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                machine_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RegisteredMachine"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    revoke_machine_token: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                machine_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_projects: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Project_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    register_project: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewProject"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Project"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_allowed: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Allowed"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    withdraw_allowance: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
                allowance_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_conversations: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Conversation_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    create_channel: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewChannel"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Conversation"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    open_dm: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewDm"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Conversation"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_conversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Conversation"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    change_channel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ChannelChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Conversation"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_conversation_members: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Member_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    add_member: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewMembership"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Member"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    mark_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReadUpTo"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Conversation"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    remove_member: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
                member_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_messages: {
        parameters: {
            query?: {
                before?: number | null;
                after?: number | null;
                limit?: number | null;
            };
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Message_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    send_message: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewMessage"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Message"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_message: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                message_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Message"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    delete_message: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                message_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    edit_message: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                message_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MessageChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Message"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    open_thread: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                message_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Conversation"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    add_reaction: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                message_id: string;
                emoji: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Message"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    remove_reaction: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                message_id: string;
                emoji: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Message"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    download_file: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                file_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    upload_file: {
        parameters: {
            query: {
                name: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "*/*": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Attachment"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_grants: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Grant_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    share: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
                member_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["GrantTerms"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Grant"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    unshare: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
                member_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    end_grant: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                grant_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    mark_all_done: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    mark_entry: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                entry_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["InboxChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["InboxEntry"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_threads: {
        parameters: {
            query?: {
                before?: string | null;
                limit?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FollowedThreads"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    follow_thread: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Conversation"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    unfollow_thread: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Conversation"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    search: {
        parameters: {
            query: {
                /** @description Words that must all be there. Nothing is syntax. */
                q: string;
                /** @description It, and the conversations below it. */
                conversation_id?: string | null;
                author_id?: string | null;
                since?: string | null;
                until?: string | null;
                /** @description The last message of the page before. */
                before?: string | null;
                limit?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Message_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_runs: {
        parameters: {
            query?: {
                agent_id?: string | null;
                conversation_id?: string | null;
                live?: boolean;
                before?: string | null;
                limit?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Run_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_transcript: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number | null;
                at?: string | null;
            };
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Transcript"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_approvals: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Approval_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    answer_approval: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                approval_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Answer"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    cancel_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_chain: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Chain"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    continue_chain: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Chain"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    preview_message: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Draft"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Preview"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    inspect_delivery: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                message_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Delivery"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_eligibility: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Eligibility_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    message_eligibility: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                message_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Eligibility_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    message_grants: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                message_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Grant_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_mention_candidates: {
        parameters: {
            query?: {
                prefix?: string;
            };
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_MentionCandidate_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    share_quotes: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewQuotes"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Message_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_quotes_of: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                message_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Message_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    run_by_hand: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                message_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewWake"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    send_as_answer: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                message_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AsAnswer"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Message"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_sessions: {
        parameters: {
            query?: {
                /** @description Only this one, even if archived. */
                number?: number | null;
                archived?: boolean;
                /** @description First ask the machine for those of its terminal. */
                terminal?: boolean;
                /** @description The last session of the page before. */
                before?: string | null;
                limit?: number | null;
            };
            header?: never;
            path: {
                agent_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sessions"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    start_session: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewSession"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_session: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                session_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    change_session: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                session_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SessionChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    resume_session: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                session_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Placement"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    fork_session: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                session_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Placement"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    hand_over_session: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                session_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Handover"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_subagents: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number | null;
                history?: boolean;
            };
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SubagentTree"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_subagent: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number | null;
                at?: string | null;
            };
            header?: never;
            path: {
                run_id: string;
                subagent_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SubagentPage"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_terminal_sessions: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TerminalSessions"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    read_terminal_session: {
        parameters: {
            query?: {
                subagent?: string | null;
                before?: number | null;
            };
            header?: never;
            path: {
                engine: components["schemas"]["Engine"];
                key: string;
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TerminalTranscript"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    read_memory: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Memory"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    add_memory_entry: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewMemoryEntry"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemoryChange"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    correct_memory_entry: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                entry_id: string;
                project_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MemoryCorrection"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemoryChange"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    forget_memory_entry: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                entry_id: string;
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_memory_sources: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                entry_id: string;
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ArchiveRecord_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    read_memory_file: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                file_id: string;
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemoryText"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    replace_memory_file: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                file_id: string;
                project_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MemoryEdit"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemoryText"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_memory_versions: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                file_id: string;
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_MemoryVersion_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    read_memory_version: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                file_id: string;
                number: number;
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemoryText"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    restore_memory: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemoryLoss"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    discard_lost_memory: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    start_digest: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NewDigest"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_tasks: {
        parameters: {
            query?: {
                before?: number | null;
                number?: number | null;
            };
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_BoardTask_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    create_task: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewTask"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskDetail"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    find_tasks: {
        parameters: {
            query?: {
                /** @description Words that must all be in its title, or in `#channel/number`. */
                q?: string;
                /** @description The words may be in its description too. */
                descriptions?: boolean;
                /** @description Any of these. */
                status?: components["schemas"]["Status"][];
                /** @description It is open, or has unmerged work. */
                unfinished?: boolean;
                /** @description Any of these. */
                priority?: components["schemas"]["Priority"][];
                assignee_id?: string | null;
                unassigned?: boolean;
                /** @description It is on this one's board. */
                conversation_id?: string | null;
                /** @description How many tasks to skip. */
                offset?: number;
                limit?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Task_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_task: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskDetail"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    change_task: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TaskChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskDetail"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    claim_task: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskDetail"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_history: {
        parameters: {
            query?: {
                /** @description Default: all. */
                kind?: components["schemas"]["HistoryKind"][];
                author_id?: string | null;
                /** @description Only this task: one below it, or itself. */
                subtask_id?: string | null;
                /** @description The first entry of the page after. */
                before?: string | null;
                limit?: number | null;
            };
            header?: never;
            path: {
                task_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Message_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    add_checkpoint: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewCheckpoint"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Message"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    add_artifact: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewArtifact"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Message"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    make_announcement: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewAnnouncement"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Message"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    change_output: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["OutputChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskDetail"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    set_notifications: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NotificationChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskDetail"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    watch_task: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
                member_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskDetail"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    unwatch_task: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
                member_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskDetail"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_targets: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Target_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    set_target: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
                agent_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewTarget"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Target"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    clear_target: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
                agent_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    set_focus: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewTarget"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Target"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    clear_focus: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_branches: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Branch_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_branch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                branch_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Branch"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_diff: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                branch_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Diff"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_check: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                branch_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CheckWithLog"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    run_check: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                branch_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Approving"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Branch"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    merge_branch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                branch_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NewMerge"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Delivered"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    push_branch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                branch_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NewPush"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Delivered"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    resolve_branch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                branch_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Delivered"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    discard_branch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                branch_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["AtHead"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Branch"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_forge: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectForge"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    change_forge: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ForgeChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectForge"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    change_pull: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                branch_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PullChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Branch"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    import_task: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewImport"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Imported"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_withheld: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Message_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    release_text: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                message_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NewRelease"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Message"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    read_under_seal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                message_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskDetail"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_task_preview: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PreviewStatus"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    start_task_preview: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NewPreview"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PreviewStatus"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    stop_task_preview: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PreviewStatus"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    link_to_task_preview: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PreviewLink"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_project_preview: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PreviewStatus"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    start_project_preview: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NewPreview"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PreviewStatus"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    stop_project_preview: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PreviewStatus"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    link_to_project_preview: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PreviewLink"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    start_review: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewCodeReview"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    request_review: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewReviewRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskDetail"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    review_task: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewCommentedReview"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskDetail"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_schedules: {
        parameters: {
            query?: {
                agent_id?: string | null;
                /** @description It, and the conversations below it. */
                conversation_id?: string | null;
                /** @description The finished and cancelled ones, in place of the rest. */
                ended?: boolean;
                /** @description The last one of the page before. */
                before?: string | null;
                limit?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Schedule_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    create_schedule: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewSchedule"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Schedule"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    preview_times: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TimesWanted"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Times"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_schedule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                schedule_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Schedule"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    cancel_schedule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                schedule_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    change_schedule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                schedule_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ScheduleChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Schedule"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    run_schedule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                schedule_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Firing"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_firings: {
        parameters: {
            query?: {
                limit?: number | null;
            };
            header?: never;
            path: {
                schedule_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Firing_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_hooks: {
        parameters: {
            query?: {
                agent_id?: string | null;
                /** @description It, and the conversations below it. */
                conversation_id?: string | null;
                /** @description The finished and cancelled ones, in place of the rest. */
                ended?: boolean;
                /** @description The last one of the page before. */
                before?: string | null;
                limit?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Hook_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    create_hook: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewHook"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RevealedHook"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_hook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                hook_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Hook"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    cancel_hook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                hook_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    change_hook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                hook_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["HookChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RevealedHook"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    rotate_hook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                hook_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RevealedHook"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_hook_deliveries: {
        parameters: {
            query?: {
                before?: string | null;
                limit?: number | null;
            };
            header?: never;
            path: {
                hook_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_HookDelivery_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_hook_delivery: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                hook_id: string;
                hook_delivery_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HookDeliveryDetail"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    replay_hook_delivery: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                hook_id: string;
                hook_delivery_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HookDelivery"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    deliver_to_hook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                secret: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HookReceipt"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_usage: {
        parameters: {
            query?: {
                whose?: components["schemas"]["Whose"];
                agent_id?: string | null;
                /** @description It, and the tasks below it. */
                task_id?: string | null;
                run_id?: string | null;
                /** @description Up to today. Default: all time. */
                days?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Usage"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_prices: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Price_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    set_price: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewPrice"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Price"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    clear_price: {
        parameters: {
            query: {
                model: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_overview: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ProjectStatus_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    report_on_channel: {
        parameters: {
            query?: {
                period?: components["schemas"]["Period"];
            };
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Report"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    report_on_project: {
        parameters: {
            query?: {
                period?: components["schemas"]["Period"];
            };
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Report"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    report_on_task: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Report"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_subscriptions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Subscription_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    subscribe: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewSubscription"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subscription"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    unsubscribe: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                subscription_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_today: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Today"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    mark_today_seen: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Seen"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_inbox: {
        parameters: {
            query?: {
                done?: boolean;
                before?: string | null;
                limit?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Inbox"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    remove_project: {
        parameters: {
            query?: {
                /** @description Remove it though it has unmerged work. */
                leave_unmerged?: boolean;
            };
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    restore_project: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProjectRestoration"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Project"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    steer_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    continue_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Continuation"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    note_typing: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Draft"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    move_agent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AgentMove"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Agent"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_commands: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_CommandInfo_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    run_command: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Command"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CommandAnswer"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_push_key: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PushKey"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    subscribe_to_push: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewPushSubscription"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    unsubscribe_from_push: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_feishu: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Feishu"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    set_up_feishu: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["FeishuSetup"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Feishu"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    remove_feishu: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    create_feishu_link_code: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LinkCode"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    unlink_feishu: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_feishu_bindings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Binding_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    end_feishu_binding: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                binding_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_feishu_failures: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_FailedDelivery_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    retry_feishu_delivery: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                delivery_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    discard_feishu_delivery: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                delivery_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_slack: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Slack"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    set_up_slack: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SlackSetup"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Slack"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    remove_slack: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    create_slack_link_code: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LinkCode"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    unlink_slack: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_slack_bindings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Binding_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    end_slack_binding: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                binding_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    list_slack_failures: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_FailedDelivery_"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    retry_slack_delivery: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                delivery_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Empty"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    discard_slack_delivery: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                delivery_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_metrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_address: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Address"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    remember_address: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewAddress"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Address"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    forget_address: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Address"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    probe_address: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Probe"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
    get_liveness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorBody"];
                };
            };
        };
    };
}
